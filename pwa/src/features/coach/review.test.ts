import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { type Review, readReview } from "./review";
import { turn } from "./turn.fixture";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** How many turns each part had, and then the whole, when an answer takes so long. */
async function parts(turn_count: number, ms: number): Promise<number[]> {
  const sizes: number[] = [];
  const ask = async (most: number) => {
    vi.advanceTimersByTime(ms);
    const turns = Array.from({ length: Math.min(most, turn_count) }, () => turn());
    return { turns, turn_count } as Review;
  };
  const whole = await readReview(ask, ({ turns }) => sizes.push(turns.length));
  return [...sizes, whole.turns.length];
}

test("a new review comes two turns at a time, and a kept one in a few strides", async () => {
  expect(await parts(7, 600)).toEqual([2, 4, 6, 7]);
  expect(await parts(40, 20)).toEqual([2, 6, 14, 30, 40]);
  expect(await parts(0, 20)).toEqual([0]);
});
