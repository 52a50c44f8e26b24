import { signal } from "@preact/signals";
import { createGame, startGame } from "../../api/games";
import { ensurePlayer } from "../../api/identity";
import { randomHex } from "../../api/random";
import { Refusal } from "../../api/refusal";
import type { CreateGameRequest, Game, Position, Sparse } from "../../api/types";
import { navigate } from "../../platform/router";
import { stored } from "../../platform/storage";
import { mayTakeSeat } from "../storageWarning/mayTakeSeat";

/** The level that the player last chose for a bot. */
export const botLevel = stored("botLevel", "normal");

export const quickGameAsked = signal(false);

/** Requests that may have left a lobby, which home calls off when it reaches the server. */
export const failedStarts = stored<Sparse<CreateGameRequest>[]>("failedStarts", []);

interface Wishes {
  level?: string;
  bots?: number;
  position?: Sparse<Position>;
  search?: string;
}

/** Starts Classic against bots at once, with nothing to fill in. */
export async function playBots({
  level = botLevel.value,
  bots = 3,
  search = "",
  position,
}: Wishes = {}) {
  if (!(await mayTakeSeat())) return;
  quickGameAsked.value = true;
  const bot = { kind: "SEAT_KIND_BOT", bot: level } as const;
  const seats = [{ kind: "SEAT_KIND_PLAYER" } as const, ...Array(bots).fill(bot)];
  const rules = { mode: "MODE_CLASSIC", setup: "SETUP_AUTOMATIC" } as const;
  const request = { rules, seats, position, request_id: randomHex() };
  await ensurePlayer();
  let lobby: Game | undefined;
  try {
    lobby = await createGame(rules, seats, position, request.request_id);
    await startGame(lobby);
  } catch (error) {
    if (lobby || (error instanceof Refusal && error.outage)) {
      failedStarts.value = [...failedStarts.value, request];
    }
    throw error;
  }
  navigate(`/g/${lobby.id}${search}`);
}
