import { expect, test } from "vitest";
import type { Seat } from "../../../api/types";
import { position, seat } from "../../../model/positions.fixture";
import { awayVote, endVote } from "./questions";

function table(yet_to_agree: number[], ...more: Partial<Seat>[]) {
  const seats = [1, 2, 3].map((number) => seat(number, { away_votes: [], ...more[number - 1] }));
  const { game } = position("peru:1", "", { seats, yet_to_agree });
  return (viewer: number) => [game, seats.slice(viewer - 1, viewer)] as const;
}

test("a vote to end is shown to those asked and those in favour, and not to one who played on", () => {
  const seenBy = table([2, 3], { wants_end: true }, { asked_to_end: true });
  expect(endVote(...seenBy(1))).toMatchObject({ missing: [{ name: "Bo" }, { name: "Cy" }] });
  expect(endVote(...seenBy(1))?.asked).toBeUndefined();
  expect(endVote(...seenBy(2))?.asked?.name).toBe("Bo");
  expect(endVote(...seenBy(3))).toBeUndefined();
});

test("a resigned seat is named neither for the end nor as missing", () => {
  const seenBy = table([2], { wants_end: true }, {}, { wants_end: true, resigned: true });
  expect(endVote(...seenBy(1))).toMatchObject({
    agreed: [{ name: "Ada" }],
    missing: [{ name: "Bo" }],
  });
});

test("of two away votes, a player sees the one against itself", () => {
  const seenBy = table([], { away_votes: [3] }, { away_votes: [3] });
  expect(awayVote(...seenBy(2))).toMatchObject({ own: true, target: { name: "Bo" } });
  expect(awayVote(...seenBy(3))).toMatchObject({ own: false, voters: [{ name: "Cy" }] });
});
