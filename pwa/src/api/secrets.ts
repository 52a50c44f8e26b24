import type { Game, Seat } from "./types";

/**
 * The seats without the secrets of any but `viewer`. The server sends a player the secrets of each
 * seat that it holds, so a phone that is passed round must keep them from each other.
 */
export function seatsSeenBy(
  { seats, round }: Pick<Game, "seats" | "round">,
  viewer: number,
): Seat[] {
  return seats.map((seat) =>
    seat.number === viewer
      ? seat
      : { ...seat, cards: [], mission: undefined, capital: round > 0 ? seat.capital : "" },
  );
}
