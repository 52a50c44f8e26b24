import type { Game } from "../types";

/**
 * Fills in what a game from release 1 lacks, be it a stored copy or the answer of a server that is
 * not upgraded yet. Such a game offers nothing, and is taken to have secrets.
 */
export function withLaterFields(game: Game): Game {
  if (game.rules_version) return game;
  return {
    ...game,
    rules_version: 1,
    offers: [],
    progress: [],
    deserted: false,
    has_secrets: true,
    removed: [],
    yet_to_agree: [],
    seats: game.seats.map((seat) => ({ ...seat, defense_dice: 2, former_player_ids: [] })),
  };
}
