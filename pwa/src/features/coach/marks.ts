import type { TurnReview } from "../../api/types";

/** From the best to the worst, and then the turns that say nothing of the player. */
export const MARKS = ["good", "slip", "mistake", "blunder", "decided", "standIn"] as const;
export type Mark = (typeof MARKS)[number];

/** The server calls any turn good while the chance stays this near to 0 or to 1. */
const DECIDED = 0.03;

/** The verdict, but that a turn is not praised if it could change nothing or was not the player's. */
export function markOf(turn: TurnReview): Mark {
  if (turn.stand_in) return "standIn";
  if (turn.verdict === "VERDICT_BLUNDER") return "blunder";
  if (turn.verdict === "VERDICT_MISTAKE") return "mistake";
  if (turn.verdict === "VERDICT_INACCURACY") return "slip";
  const chances = [turn.chance_before, turn.chance_after, turn.chance_better];
  return Math.max(...chances) < DECIDED || Math.min(...chances) > 1 - DECIDED ? "decided" : "good";
}

export function isFaulty(turn: TurnReview): boolean {
  return turn.reasons.length > 0;
}

const GRAVITY = ["VERDICT_GOOD", "VERDICT_INACCURACY", "VERDICT_MISTAKE", "VERDICT_BLUNDER"];
/** Two blunders may be far apart. */
const CLEAR_DIFFERENCE = 0.05;

/** How a new attempt compares with the turn as it was played. */
export function compare(attempt: TurnReview, real: TurnReview): "better" | "same" | "worse" {
  const more = attempt.loss - real.loss;
  const clearly = isFaulty(real) && Math.abs(more) >= CLEAR_DIFFERENCE ? more : 0;
  const graver = GRAVITY.indexOf(attempt.verdict) - GRAVITY.indexOf(real.verdict) || clearly;
  return graver < 0 ? "better" : graver > 0 ? "worse" : "same";
}
