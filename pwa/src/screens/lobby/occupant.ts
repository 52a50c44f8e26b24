import type { Seat } from "../../api/types";

/**
 * Where whoever had `seat` is in a later table, if anywhere. A shuffle changes the number, a swap
 * the colour, and an edit the name, so none of them will do alone.
 */
export function followOccupant(seat: Seat, seats: readonly Seat[]): Seat | undefined {
  const kin = seats.filter(
    ({ kind, player_id }) => kind === seat.kind && player_id === seat.player_id,
  );
  const named = kin.filter(({ name }) => name === seat.name);
  const inPlace = ({ number }: Seat) => number === seat.number;
  return (
    named.find(({ color }) => color === seat.color) ??
    named.find(inPlace) ??
    // Open seats all have the same, empty, name.
    (seat.name
      ? (named[0] ?? kin.find((other) => inPlace(other) && renamed(seat, other)))
      : undefined)
  );
}

/** A bot that slides into the place of a removed one has another colour too. */
function renamed(seat: Seat, other: Seat): boolean {
  return other.color === seat.color || seat.kind === "SEAT_KIND_PLAYER";
}
