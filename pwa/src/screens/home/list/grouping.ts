import type { GameSummary } from "../../../api/types";
import { seatsTakenFrom, waitsFor } from "./waits";

export type Group = "due" | "taken" | "running" | "finished" | "watched";

function groupOf(game: GameSummary, playerId: string | undefined): Group {
  if (waitsFor(game, playerId)) return "due";
  if (seatsTakenFrom(game, playerId).length) return "taken";
  const mine = game.seats.filter((seat) => seat.player_id === playerId);
  if (game.imported || !(mine.length || game.host_player_id === playerId)) return "watched";
  return game.phase === "PHASE_FINISHED" ? "finished" : "running";
}

/** Those that wait for the player go by their deadlines, and the rest by their last move. */
export function groupGames(games: readonly GameSummary[], playerId: string | undefined) {
  const time = (stamp: string | undefined, unset: number) => (stamp ? Date.parse(stamp) : unset);
  const groups: Record<Group, GameSummary[]> = {
    due: [],
    taken: [],
    running: [],
    finished: [],
    watched: [],
  };
  const newestFirst = [...games].sort((a, b) => time(b.update_time, 0) - time(a.update_time, 0));
  for (const game of newestFirst) {
    const calledOff = game.phase === "PHASE_FINISHED" && !game.winners.length;
    if (!calledOff) groups[groupOf(game, playerId)].push(game);
  }
  groups.due.sort(
    (a, b) => time(a.deadline, Number.MAX_VALUE) - time(b.deadline, Number.MAX_VALUE),
  );
  return groups;
}
