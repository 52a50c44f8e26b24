import type { Board, Move } from "../api/types";
import { HIDDEN, isSeenWhole } from "./fog";
import { Land } from "./land";
import { type Moment, momentsOf } from "./moments";
import { advance, type Picture, pictureAfter } from "./picture";

/** What the others did between a seat's last turn and now. */
export interface Recap {
  before: Picture;
  moves: readonly Move[];
  /** The seat's territories that fell, by who took them from it. */
  lost: { seat: number; territories: string[] }[];
  troopsLost: number;
  /** Each seat whose number of territories is known to have changed. */
  swings: { seat: number; change: number }[];
  /** Every elimination, and the continents that the seat lost. */
  moments: Moment[];
}

export function recapOf(board: Board, log: readonly Move[], seat: number): Recap | undefined {
  const theirs = (move: Move) => move.round > 0 && move.turn_seat !== seat;
  // A move's `turn_seat` is as it is afterwards, so the stretch is found one move early.
  const last = log.findLastIndex(theirs);
  const first = log.findLastIndex((move, index) => index < last && !theirs(move)) + 1;
  const moves = last < 0 ? [] : log.slice(first + 1, last + 2);
  if (moves.length === 0) return undefined;

  const before = pictureAfter(board, log.slice(0, first + 1));
  const then = new Land(board, before);
  const takers = new Map<string, number>();
  const moments: Moment[] = [];
  let picture = before;
  for (const move of moves) {
    const after = advance(board, picture, move);
    for (const { territory, owner } of move.changes) {
      const fell = then.owner(territory) === seat && owner !== seat;
      if (fell && !takers.has(territory))
        takers.set(territory, owner === HIDDEN ? picture.turn_seat : owner);
    }
    moments.push(...momentsOf(board, move, picture, after));
    picture = after;
  }
  const now = new Land(board, picture);
  const numbers = before.seats.map(({ number }) => number);
  return {
    before,
    moves,
    lost: numbers
      .map((other) => ({
        seat: other,
        territories: then.heldBy(seat).filter((id) => takers.get(id) === other),
      }))
      .filter((loss) => loss.territories.length > 0),
    troopsLost: then.troopsOf(seat) - now.troopsOf(seat),
    swings: before.seats
      .filter((other) => isSeenWhole(before, other) && isSeenWhole(picture, other))
      .map(({ number: other }) => ({
        seat: other,
        change: now.heldBy(other).length - then.heldBy(other).length,
      }))
      .filter(({ change }) => change !== 0),
    moments: moments.filter(
      (each) => each.kind === "eliminated" || (each.kind === "lost" && each.seat === seat),
    ),
  };
}

/** Whether it is worth a note over the map. */
export function hasNews({ lost, moments }: Recap): boolean {
  return lost.length > 0 || moments.length > 0;
}
