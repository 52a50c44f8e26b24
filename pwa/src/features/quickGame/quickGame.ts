import { signal } from "@preact/signals";
import { createGame, startGame } from "../../api/games";
import type { Position, Sparse } from "../../api/types";
import { navigate } from "../../platform/router";
import { stored } from "../../platform/storage";

/** The level that the player last chose for a bot. */
export const botLevel = stored("botLevel", "normal");

export const quickGameAsked = signal(false);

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
  quickGameAsked.value = true;
  const bot = { kind: "SEAT_KIND_BOT", bot: level } as const;
  const seats = [{ kind: "SEAT_KIND_PLAYER" } as const, ...Array(bots).fill(bot)];
  const lobby = await createGame(
    { mode: "MODE_CLASSIC", setup: "SETUP_AUTOMATIC" },
    seats,
    position,
  );
  await startGame(lobby);
  navigate(`/g/${lobby.id}${search}`);
}
