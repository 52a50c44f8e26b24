/** A whole review in words. */
import type { TurnReview } from "../../api/types";
import { MARKS, type Mark, markOf } from "../../features/coach/marks";
import type { Review } from "../../features/coach/review";

/** The least accuracy for each, halfway between those of the bots that they are named after. */
const LEVELS = [
  [0.986, "master"],
  [0.9, "hard"],
  [0.81, "normal"],
  [0.72, "easy"],
] as const;

const FORTUNES = [
  [0.2, "veryLucky"],
  [0.05, "lucky"],
  [-0.05, "even"],
  [-0.2, "unlucky"],
] as const;

export function levelOf({ accuracy }: Review) {
  return LEVELS.find(([least]) => accuracy >= least)?.[1] ?? "beginner";
}

export function fortuneOf({ luck }: Review) {
  return FORTUNES.find(([least]) => luck >= least)?.[1] ?? "veryUnlucky";
}

/** How many turns have each mark, for the marks that any has. */
export function countsOf({ turns }: Review): [Mark, number][] {
  return MARKS.map((mark): [Mark, number] => [
    mark,
    turns.filter((turn) => markOf(turn) === mark).length,
  ]).filter(([, count]) => count > 0);
}

/** Whether any turn tells how well the player plays. */
export function isTelling({ turns }: Review): boolean {
  return turns.some((turn) => !["decided", "standIn"].includes(markOf(turn)));
}

export function turnAt({ turns }: Review, start: number): TurnReview | undefined {
  return turns.find(({ start_version }) => start_version === start);
}

export function worstOf(review: Review): TurnReview[] {
  return review.worst_turns.flatMap((start) => turnAt(review, start) ?? []);
}

export function bestOf(review: Review): TurnReview | undefined {
  return turnAt(review, review.best_turn);
}
