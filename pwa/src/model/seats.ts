import type { Seat } from "../api/types";

export function inGame(seat: Seat): boolean {
  return !seat.eliminated && !seat.resigned && seat.kind !== "SEAT_KIND_NEUTRAL";
}
