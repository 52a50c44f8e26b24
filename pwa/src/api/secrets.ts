/** What a device that holds several seats must keep from each of their players. */
import type { Event, Game, Move, Seat } from "./types";

/** The seats without the secrets of any but `viewer`. */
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

/** The game as a spectator gets it. A finished game hides nothing. */
export function covered(game: Game): Game {
  const seats = game.phase === "PHASE_FINISHED" ? game.seats : seatsSeenBy(game, 0);
  return { ...game, seats, legal: undefined, progress: [], viewer_seat: 0 };
}

/** The move as a spectator gets it before the end. */
export function coveredMove({ command, server_command, ...move }: Move): Move {
  return { ...move, seats: seatsSeenBy(move, 0), events: move.events.flatMap(coveredEvent) };
}

function coveredEvent(event: Event): Event | [] {
  const { card_drawn, capital_chosen, holdings_given, seat_eliminated } = event;
  if (event.mission_dealt) return [];
  if (card_drawn) return { card_drawn: { ...card_drawn, card: "" } };
  if (capital_chosen) return { capital_chosen: { ...capital_chosen, territory: "" } };
  if (seat_eliminated) return { seat_eliminated: { ...seat_eliminated, cards: [] } };
  if (holdings_given) {
    return { holdings_given: { ...holdings_given, cards: [], mission: undefined } };
  }
  return event;
}

type Table = { seats: readonly Seat[]; imported: boolean };

export function seatsOf(game: Table, playerId = ""): Seat[] {
  return playerId && !game.imported ? game.seats.filter((seat) => seat.player_id === playerId) : [];
}

/** Whether the player holds several seats, and so passes its device round. */
export function isShared(game: Table, playerId = ""): boolean {
  return seatsOf(game, playerId).length > 1;
}
