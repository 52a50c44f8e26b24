import { expect, test } from "vitest";
import { advance } from "./picture";
import { board, move, position } from "./positions.fixture";

test("revealed capitals show, also for a seat that the move does not list", () => {
  const capitals = ["peru", "siam", "ural"];
  const after = advance(board, position("").game, move([{ capitals_revealed: { capitals } }]));
  expect(after.seats.map(({ capital }) => capital)).toEqual(capitals);
});
