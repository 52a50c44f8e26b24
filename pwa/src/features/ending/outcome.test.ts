import { beforeEach, expect, test } from "vitest";
import type { Ending } from "../../api/types";
import { textsLoaded } from "../../i18n/catalog";
import { modeGoal } from "../../i18n/names";
import { board, move, position, seat } from "../../model/positions.fixture";
import { describeOutcome } from "./outcome";
import { standingsOf } from "./ranking";

beforeEach(textsLoaded);

/** Cy has resigned with most of the world, and two links to a rematch follow the end. */
function outcome(ending: Ending, first: string, second: string, capitals = ["", "", ""]) {
  const seats = capitals.map((capital, index) =>
    seat(index + 1, { capital, resigned: index === 2 }),
  );
  const { game } = position(first, second, { seats });
  const log = [{ game_ended: { ending } }, { rematch_created: {} }, { rematch_created: {} }];
  const moves = log.map((event) => move([event], { phase: "PHASE_FINISHED" }));
  return describeOutcome(board, game, moves);
}

test.each([
  ["peru:1 brazil:1", "siam:9", "Most territories decided it: 2 against 1."],
  ["peru:46", "siam:25", "Level on territories, so troops decided it: 46 against 25."],
  ["peru:4", "siam:4", "Level on territories and on troops."],
])("%s against %s: %s", (first, second, words) => {
  expect(outcome("ENDING_AGREEMENT", first, second)).toBe(`Scored by agreement. ${words}`);
});

test.each([
  ["japan", "Most capitals decided it: 2 against 1."],
  ["egypt", "Level on capitals, so territories decided it: 3 against 2."],
])("capitals count before territories: with the third in %s", (third, words) => {
  const armies = ["peru:1 japan:1", "siam:9 india:9 china:9"] as const;
  expect(outcome("ENDING_ROUND_LIMIT", ...armies, ["peru", "siam", third])).toContain(words);
});

test("a game that was won outright is not explained by its score", () => {
  expect(outcome("ENDING_CAPITALS", "peru:1", "siam:9")).toBe("The capitals have fallen.");
});

test("the standings below the winner go by the score too", () => {
  const { game } = position("peru:2", "siam:9", { winners: [3] });
  expect(standingsOf(board, game, []).map(({ seat }) => seat.name)).toEqual(["Cy", "Bo", "Ada"]);
});

test.each([
  ["MODE_CAPITALS", "the most capitals win, then the most territories, then the most troops."],
  ["MODE_CLASSIC", "the most territories win, then the most troops."],
] as const)("the goal of %s with a round limit names the scoring", (mode, words) => {
  expect(modeGoal({ mode, round_limit: 5 })).toContain(`After 5 rounds, ${words}`);
});
