import type { Board, GameEnded, Seat } from "../../api/types";
import { Land } from "../../model/land";
import type { Picture } from "../../model/picture";

/** In the order in which they decide a game that is scored. */
export const MEASURES = ["capitals", "territories", "troops"] as const;
export type Score = Record<(typeof MEASURES)[number], number>;

const SCORED = [
  "ENDING_ROUND_LIMIT",
  "ENDING_AGREEMENT",
  "ENDING_MOVE_LIMIT",
  "ENDING_ABANDONED",
  "ENDING_STOPPED",
];

export function isScored(end: GameEnded | undefined): boolean {
  return !!end && SCORED.includes(end.ending);
}

export function scoreOf(board: Board, picture: Picture, seat: number): Score {
  const land = new Land(board, picture);
  const held = land.heldBy(seat);
  return {
    capitals: picture.seats.filter(({ capital }) => held.includes(capital)).length,
    territories: held.length,
    troops: land.troopsOf(seat),
  };
}

/** A team's score is the sum of its seats'. */
export function sideScore(board: Board, picture: Picture, side: readonly Seat[]): Score {
  const scores = side.map(({ number }) => scoreOf(board, picture, number));
  const total = (measure: keyof Score) => scores.reduce((sum, score) => sum + score[measure], 0);
  return {
    capitals: total("capitals"),
    territories: total("territories"),
    troops: total("troops"),
  };
}

export function bestFirst(a: Score, b: Score): number {
  return MEASURES.map((measure) => b[measure] - a[measure]).find(Boolean) ?? 0;
}
