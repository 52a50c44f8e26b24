import type { Game, Move, Seat } from "../api/types";
import { indexOf, world } from "../board/geometry";

/** As much of a game as the moves alone tell. A `Game` is one. */
export type Picture = Pick<
  Game,
  "version" | "owners" | "troops" | "seats" | "phase" | "turn_seat" | "round" | "sets_traded"
>;

export const BLANK: Picture = {
  version: 0,
  owners: world.territories.map(() => 0),
  troops: world.territories.map(() => 0),
  seats: [],
  phase: "PHASE_LOBBY",
  turn_seat: 0,
  round: 0,
  sets_traded: 0,
};

/** The picture after `move`. It shares with `before` whatever the move left alone. */
export function advance(before: Picture, move: Move): Picture {
  let { owners, troops, seats } = before;
  if (move.changes.length > 0) {
    owners = [...owners];
    troops = [...troops];
    for (const change of move.changes) {
      const index = indexOf(change.territory);
      owners[index] = change.owner;
      troops[index] = change.troops;
    }
  }
  if (move.seats.length > 0) {
    // A lobby move lists the whole table, which may have lost a seat.
    seats = move.phase === "PHASE_LOBBY" ? [] : [...seats];
    for (const seat of move.seats) seats[seat.number - 1] = seat;
  }
  const { version, phase, turn_seat, round, sets_traded } = move;
  return { version, owners, troops, seats, phase, turn_seat, round, sets_traded };
}

/** What a seat has on the board, and what that pays it each turn. */
export function holdingsOf({ owners, troops }: Picture, seat: Seat) {
  const own = troops.filter((_, index) => owners[index] === seat.number);
  return {
    territories: own.length,
    troops: own.reduce((sum, count) => sum + count, 0),
    income: own.length > 0 ? seat.income : 0,
  };
}
