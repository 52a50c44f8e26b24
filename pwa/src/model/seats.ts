import type { Game, Seat } from "../api/types";

export function inGame(seat: Seat): boolean {
  return !seat.eliminated && !seat.resigned && seat.kind !== "SEAT_KIND_NEUTRAL";
}

/** `legal` speaks only for the viewer's seat. Another seat of a shared device may try. */
export function mayComeBack({ viewer_seat, legal }: Game, seat: Seat): boolean {
  return seat.away && (seat.number !== viewer_seat || !!legal?.come_back);
}
