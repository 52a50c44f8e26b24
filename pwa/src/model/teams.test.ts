import { expect, test } from "vitest";
import { seat } from "./positions.fixture";
import { alliesOf, areAllies, sidesOf } from "./teams";

const numbers = (sides: { number: number }[][]) => sides.map((side) => side.map((s) => s.number));
const teams = [1, 2, 1, 2].map((team, index) => seat(index + 1, { team }));

test("seats with no team are sides of their own", () => {
  const seats = [seat(1, { team: 0 }), seat(2, { team: 0 }), seat(3)];
  expect(areAllies(seats, 1, 2)).toBe(false);
  expect(numbers(sidesOf(seats))).toEqual([[1], [2], [3]]);
});

test("a seat that has resigned is nobody's ally", () => {
  expect(numbers(sidesOf(teams))).toEqual([
    [1, 3],
    [2, 4],
  ]);
  const seats = teams.map((each) => ({ ...each, resigned: each.number === 1 }));
  expect([alliesOf(seats, 1), alliesOf(seats, 3)]).toEqual([[], []]);
  expect(numbers(sidesOf(seats))).toEqual([[3], [2, 4]]);
});
