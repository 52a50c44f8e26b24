import { expect, test } from "vitest";
import type { Review } from "../../features/coach/review";
import { turn } from "../../features/coach/turn.fixture";
import { countsOf, fortuneOf, isTelling, levelOf } from "./summary";

const review = (fields: Partial<Review>) => fields as Review;
const LOST = turn({ start_version: 9, chance_before: 0.01, chance_after: 0, chance_better: 0.01 });

test("each bot's own accuracy gets its name", () => {
  const levels = [0.995, 0.977, 0.831, 0.784, 0.4].map((accuracy) => levelOf(review({ accuracy })));
  expect(levels).toEqual(["master", "hard", "normal", "easy", "beginner"]);
});

test("luck has five words", () => {
  const words = [-0.6, -0.1, 0.01, 0.1, 0.6].map((luck) => fortuneOf(review({ luck })));
  expect(words).toEqual(["veryUnlucky", "unlucky", "even", "lucky", "veryLucky"]);
});

test("turns in a decided game and those of a stand-in are not counted as good", () => {
  const turns = [LOST, turn({ stand_in: true }), LOST];
  expect(countsOf(review({ turns }))).toEqual([
    ["decided", 2],
    ["standIn", 1],
  ]);
  expect(isTelling(review({ turns }))).toBe(false);
});
