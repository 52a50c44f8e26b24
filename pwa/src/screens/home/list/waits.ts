import type { GameSummary, Seat, Wait, WaitReason } from "../../../api/types";

/**
 * Whom a table waits for, as far as release 1 could tell: a move, or the start. This is for its
 * server, and for stored copies, which are made from a `Game` and so have no `waits`.
 */
export function withGuessedWaits(game: GameSummary): GameSummary {
  const wait = (reason: WaitReason, player_id: string, seat = 0) => ({ reason, player_id, seat });
  let waits: Wait[] = [];
  if (game.phase === "PHASE_LOBBY") {
    const full = game.seats.every((seat) => seat.kind !== "SEAT_KIND_OPEN");
    if (full) waits = [wait("WAIT_REASON_START", game.host_player_id)];
  } else if (game.phase !== "PHASE_FINISHED" && !game.paused) {
    waits = game.seats
      .filter((seat) => seat.player_id && !seat.away && game.waiting_for.includes(seat.number))
      .map((seat) => wait("WAIT_REASON_MOVE", seat.player_id, seat.number));
  }
  return { ...game, waits };
}

export function waitsFor(game: GameSummary, playerId: string | undefined): boolean {
  return game.waits.some((wait) => wait.player_id === playerId);
}

/** The seats that the player lost through a seat code. Release 1's seats do not tell. */
export function seatsTakenFrom(game: GameSummary, playerId: string | undefined): Seat[] {
  if (!playerId || game.phase === "PHASE_FINISHED") return [];
  return game.seats.filter((seat) => seat.former_player_ids?.includes(playerId));
}
