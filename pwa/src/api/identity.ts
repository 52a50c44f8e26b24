import { computed } from "@preact/signals";
import { bannedToken } from "./admission";
import { call } from "./call";
import { credentials } from "./credentials";
import { madeUpName } from "./madeUpNames";
import { seatsOf } from "./secrets";
import type { Player, Seat } from "./types";

export { madeUpName };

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

/** Learns of a new name, a sign-out, a ban or its end, or of being made an admin. */
export async function refreshPlayer(): Promise<void> {
  const asked = credentials.peek();
  if (!asked) return;
  const answer = await call("GetPlayer", {}, { retries: 0 }).catch(() => undefined);
  if (!answer || credentials.peek() !== asked) return;
  bannedToken.value = "";
  if (answer.player.name !== asked.player.name || !answer.player.admin !== !asked.player.admin) {
    credentials.value = { ...asked, player: answer.player };
  }
}

/** In a turn that is played again, `tried_seat` is this device's, whoever held it. */
export function mySeats(game: {
  seats: readonly Seat[];
  imported: boolean;
  tried_seat?: number;
}): Seat[] {
  if (game.tried_seat) return game.seats.filter(({ number }) => number === game.tried_seat);
  return seatsOf(game, player.value?.id);
}

export function isHost(game: { host_player_id: string; imported: boolean }): boolean {
  return !game.imported && game.host_player_id === player.value?.id;
}

export function deviceName(): string {
  const agent = navigator.userAgent;
  const browser = Object.entries(BROWSERS).find(([, sign]) => sign.test(agent))?.[0];
  return [browser, SYSTEMS.find((system) => agent.includes(system))].filter(Boolean).join(", ");
}
