import { beforeEach, expect, test } from "vitest";
import type { Ending } from "../../api/types";
import { textsLoaded } from "../../i18n/catalog";
import { modeGoal } from "../../i18n/names";
import { board, move, position, seat } from "../../model/positions.fixture";
import { describeOutcome, headingOfMany } from "./outcome";
import { standingsOf, teamStandings } from "./ranking";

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

test("the server's places decide the order where there are any", () => {
  const { game } = position("peru:2", "siam:9", { winners: [3] });
  const seats = game.seats.map((seat, index) => ({ ...seat, place: [2, 3, 1][index] ?? 0 }));
  const names = standingsOf(board, { ...game, seats }, []).map(({ seat }) => seat.name);
  expect(names).toEqual(["Cy", "Ada", "Bo"]);
});

test.each([
  ["MODE_CAPITALS", "the most capitals win, then the most territories, then the most troops."],
  ["MODE_CLASSIC", "the most territories win, then the most troops."],
] as const)("the goal of %s with a round limit names the scoring", (mode, words) => {
  expect(modeGoal({ mode, round_limit: 5 })).toContain(`After 5 rounds, ${words}`);
});

/** Ada and seat 4 hold three territories together, and Bo two. Bo's ally Cy has resigned. */
function teamGame() {
  const seats = [
    seat(1, { team: 1 }),
    seat(2, { team: 2 }),
    seat(3, { team: 2, resigned: true }),
    seat(4, { team: 1 }),
  ];
  const { game, land } = position("peru:1", "siam:9 india:9", { seats, winners: [1, 4] });
  for (const id of ["japan", "egypt"]) game.owners[land.index(id)] = 4;
  return game;
}

test.each([
  ["ENDING_ROUND_LIMIT", "Most territories decided it: 3 against 2."],
  ["ENDING_SHARE", "That is 3 of the 42 territories."],
] as const)("%s adds up by team, without those who resigned", (ending, words) => {
  const log = [move([{ game_ended: { ending } }], { phase: "PHASE_FINISHED" })];
  expect(describeOutcome(board, teamGame(), log)).toContain(words);
});

test("the standings go team by team, with totals", () => {
  const game = teamGame();
  const teams = teamStandings(standingsOf(board, game, []), game.winners);
  expect(
    teams.map(({ rows, total }) => [rows.map(({ seat }) => seat.number), total.territories]),
  ).toEqual([
    [[4, 1], 3],
    [[2, 3], 2],
  ]);
});

test("one team's win is named after it, and that of two is shared", () => {
  const { seats } = teamGame();
  expect(headingOfMany(seats.filter(({ team }) => team === 1))).toBe("Team A wins");
  expect(headingOfMany(seats)).toBe("A shared win");
});
