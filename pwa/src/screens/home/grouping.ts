import type { GameSummary } from "../../api/types";

export type Group = "due" | "running" | "finished" | "watched";

function groupOf(game: GameSummary, playerId: string | undefined): Group {
  const mine = game.seats.filter((seat) => seat.player_id === playerId);
  if (game.imported || !(mine.length || game.host_player_id === playerId)) return "watched";
  if (game.phase === "PHASE_FINISHED") return "finished";
  if (game.phase === "PHASE_LOBBY") {
    const full = game.seats.every((seat) => seat.kind !== "SEAT_KIND_OPEN");
    return full && game.host_player_id === playerId ? "due" : "running";
  }
  const awaited = mine.some((seat) => game.waiting_for.includes(seat.number));
  return awaited && !game.paused ? "due" : "running";
}

/** Those that wait for the player go by their deadlines, and the rest by their last move. */
export function groupGames(games: readonly GameSummary[], playerId: string | undefined) {
  const time = (stamp: string | undefined, unset: number) => (stamp ? Date.parse(stamp) : unset);
  const groups: Record<Group, GameSummary[]> = { due: [], running: [], finished: [], watched: [] };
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
