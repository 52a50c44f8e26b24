import type { Board, Game, Move, Seat } from "../api/types";
import { indexOf } from "./territories";

/** As much of a game as the moves alone tell. A `Game` is one. */
export type Picture = Pick<
  Game,
  "version" | "owners" | "troops" | "seats" | "phase" | "turn_seat" | "round" | "sets_traded"
>;

/** The picture before the first move. */
export function blank({ territories }: Board): Picture {
  return {
    version: 0,
    owners: territories.map(() => 0),
    troops: territories.map(() => 0),
    seats: [],
    phase: "PHASE_LOBBY",
    turn_seat: 0,
    round: 0,
    sets_traded: 0,
  };
}

/** The picture after `move`. It shares with `before` whatever the move left alone. */
export function advance(board: Board, before: Picture, move: Move): Picture {
  let { owners, troops, seats } = before;
  if (move.changes.length > 0) {
    owners = [...owners];
    troops = [...troops];
    for (const change of move.changes) {
      const index = indexOf(board, change.territory);
      owners[index] = change.owner;
      troops[index] = change.troops;
    }
  }
  if (move.seats.length > 0) {
    // A lobby move lists the whole table, which may have lost a seat.
    seats = move.phase === "PHASE_LOBBY" ? [] : [...seats];
    for (const seat of move.seats) seats[seat.number - 1] = seat;
  }
  // A seat that knew its own capital is not listed as changed, and its log may since be covered.
  const capitals = move.events.find((event) => event.capitals_revealed)?.capitals_revealed
    ?.capitals;
  if (capitals) seats = seats.map((seat, index) => ({ ...seat, capital: capitals[index] ?? "" }));
  const { version, phase, turn_seat, round, sets_traded } = move;
  return { version, owners, troops, seats, phase, turn_seat, round, sets_traded };
}

export function pictureAfter(board: Board, moves: readonly Move[], start = blank(board)): Picture {
  return moves.reduce((before, move) => advance(board, before, move), start);
}

/** What a seat has on the board, as far as that is in sight, and what that pays it each turn. */
export function holdingsOf({ owners, troops }: Picture, seat: Seat) {
  const own = troops.filter((_, index) => owners[index] === seat.number);
  return {
    territories: own.length,
    troops: own.reduce((sum, count) => sum + count, 0),
    income: own.length > 0 ? seat.income : 0,
  };
}
