import { expect, test } from "vitest";
import { fortuneOf, oneIn } from "./luck";

test.each([
  [103, 0.3, "ordinary", 3],
  [92, 0.1, "lucky", 10],
  [108, 0.1, "unlucky", 10],
  [80, 0.00123, "veryLucky", 810],
  [190, 0, "veryUnlucky", 1e9],
])(
  "%i lost for 100 expected, with a chance of %f, is %s",
  (losses, tail_chance, fortune, games) => {
    const luck = { rolls: 100, losses, expected_losses: 100, tail_chance };
    expect([fortuneOf(luck), oneIn(luck)]).toEqual([fortune, games]);
  },
);
