import { useSignal } from "@preact/signals";
import { call } from "../../api/call";
import type { GetReviewResponse } from "../../api/types";
import { useAnswer } from "../answers/useAnswer";

export type Review = GetReviewResponse;

const STRIDE = 2;
/** Turns that come this soon were reviewed before, and the next are likely to be too. */
const KEPT_MS = 200;

/** Asks for a few more turns at a time, and tells of each part on the way to the whole. */
export async function readReview(
  ask: (most_turns: number) => Promise<Review>,
  onPart: (part: Review) => void,
): Promise<Review> {
  for (let most = STRIDE, stride = STRIDE; ; most += stride) {
    const asked = Date.now();
    const review = await ask(most);
    if (most >= review.turn_count) return review;
    onPart(review);
    stride = Date.now() - asked < KEPT_MS ? 2 * stride : STRIDE;
  }
}

/** One seat's review, with the `part` that has come until it is whole. It waits out a busy server. */
export function useReview(game_id: string, seat: number) {
  const part = useSignal<Review | undefined>(undefined);
  const answer = useAnswer<Review>(`${game_id} ${seat}`, (signal) =>
    readReview(
      (most_turns) =>
        call("GetReview", { game_id, seat, most_turns }, { signal, retries: Infinity }),
      (review) => (part.value = review),
    ),
  );
  return { ...answer, part: part.value?.seat === seat ? part.value : undefined };
}

export function reviewAddress(id: string, seat: number, turn?: number): string {
  return `/g/${id}/review?seat=${seat}${turn ? `&turn=${turn}` : ""}`;
}
