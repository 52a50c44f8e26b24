import type { Board, Move } from "../api/types";
import { Land } from "./land";
import { type Picture, pictureAfter } from "./picture";

/** What the others did between a seat's last turn and now. */
export interface Recap {
  before: Picture;
  moves: readonly Move[];
  /** The seat's territories that fell, by who holds them now. */
  lost: { seat: number; territories: string[] }[];
  troopsLost: number;
  /** Each seat whose number of territories changed. */
  swings: { seat: number; change: number }[];
  eliminated: number[];
}

export function recapOf(board: Board, log: readonly Move[], seat: number): Recap | undefined {
  const theirs = (move: Move) => move.round > 0 && move.turn_seat !== seat;
  // A move's `turn_seat` is as it is afterwards, so the stretch is found one move early.
  const last = log.findLastIndex(theirs);
  const first = log.findLastIndex((move, index) => index < last && !theirs(move)) + 1;
  const moves = last < 0 ? [] : log.slice(first + 1, last + 2);
  if (moves.length === 0) return undefined;

  const before = pictureAfter(board, log.slice(0, first + 1));
  const [then, now] = [
    new Land(board, before),
    new Land(board, pictureAfter(board, moves, before)),
  ];
  const numbers = before.seats.map(({ number }) => number);
  return {
    before,
    moves,
    lost: numbers
      .map((other) => ({
        seat: other,
        territories: then.heldBy(seat).filter((id) => now.owner(id) === other),
      }))
      .filter((loss) => loss.seat !== seat && loss.territories.length > 0),
    troopsLost: then.troopsOf(seat) - now.troopsOf(seat),
    swings: numbers
      .map((other) => ({
        seat: other,
        change: now.heldBy(other).length - then.heldBy(other).length,
      }))
      .filter(({ change }) => change !== 0),
    eliminated: moves.flatMap((move) =>
      move.events.flatMap((event) => event.seat_eliminated?.seat ?? []),
    ),
  };
}
