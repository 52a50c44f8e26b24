import { expect, test } from "vitest";
import { textsLoaded } from "../../../i18n/catalog";
import { inWords } from "./LuckReport";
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

test.each([
  [92, "lucky"],
  [108, "unlucky"],
])("the chance of losing %i for 100 is one-sided, and names its side", async (losses, side) => {
  await textsLoaded();
  expect(inWords({ rolls: 100, losses, expected_losses: 100, tail_chance: 0.09 })).toContain(
    `Fair dice are at least that ${side} in about one game in 11.`,
  );
});
