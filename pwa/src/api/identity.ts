import { computed } from "@preact/signals";
import { call } from "./call";
import { become, credentials } from "./credentials";
import { seatsOf } from "./secrets";
import type { Player, Seat } from "./types";

const RANKS = ["Captain", "Major", "Colonel", "General", "Admiral", "Marshal", "Sergeant"];
const ANIMALS = ["Puffin", "Otter", "Lynx", "Walrus", "Sable", "Orca", "Raven", "Fox", "Marmot"];
const BROWSERS = {
  Edge: /Edg/,
  Firefox: /Firefox|FxiOS/,
  Chrome: /Chrome|CriOS/,
  Safari: /Safari/,
};
const SYSTEMS = ["iPhone", "iPad", "Android", "Windows", "Mac", "Linux"];

export const player = computed(() => credentials.value?.player);

let creating: Promise<Player> | undefined;

/** The player of this browser, who comes into being the first time that one is needed. */
export async function ensurePlayer(name = madeUpName()): Promise<Player> {
  if (player.value) return player.value;
  creating ??= call("CreatePlayer", { name, device_name: deviceName() }, { retries: 3 })
    .then((created) => {
      credentials.value = created;
      return created.player;
    })
    .finally(() => {
      creating = undefined;
    });
  return creating;
}

export async function rename(name: string): Promise<void> {
  if (!player.value) return void (await ensurePlayer(name));
  const updated = await call("UpdatePlayer", { name });
  if (credentials.value) credentials.value = { ...credentials.value, player: updated.player };
}

/** Becomes the player that a transfer code or a recovery key belongs to. */
export async function signIn(code: string): Promise<void> {
  const next = await call("SignIn", { code, device_name: deviceName() }, { anonymous: true });
  // Sent with the former token, which nobody will have afterwards.
  if (player.value) call("UnsubscribePush", {}, { retries: 0 }).catch(() => undefined);
  become(next);
}

export function mySeats(game: { seats: readonly Seat[]; imported: boolean }): Seat[] {
  return seatsOf(game, player.value?.id);
}

export function isHost(game: { host_player_id: string; imported: boolean }): boolean {
  return !game.imported && game.host_player_id === player.value?.id;
}

export function madeUpName(): string {
  return [RANKS, ANIMALS].map((words) => words[Math.floor(Math.random() * words.length)]).join(" ");
}

function deviceName(): string {
  const agent = navigator.userAgent;
  const browser = Object.entries(BROWSERS).find(([, sign]) => sign.test(agent))?.[0];
  return [browser, SYSTEMS.find((system) => agent.includes(system))].filter(Boolean).join(", ");
}
