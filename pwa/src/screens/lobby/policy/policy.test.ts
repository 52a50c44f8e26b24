import { expect, test } from "vitest";
import { type PlannedSeat, withSeat } from "../plan";
import { AMONG_FRIENDS, fitPlan } from "./policy";

const plan = ["here", "here", "easy"].reduce<PlannedSeat[]>(
  (seats, sitter) => withSeat(seats, sitter, ["COLOR_ORANGE", "COLOR_BLUE", "COLOR_GREEN"]),
  [],
);

test.each([
  [{}, ["here", "here", "easy"]],
  [{ listed: true }, ["here", "invited", "easy"]],
  [{ rated: true }, ["here", "invited", "invited"]],
  [{ organised: true }, ["invited", "invited", "easy"]],
])("with %j, a seat that the table cannot have is opened", (policy, sitters) => {
  const fitted = fitPlan(plan, { ...AMONG_FRIENDS, ...policy });
  expect(fitted.map(({ sitter }) => sitter)).toEqual(sitters);
});
