import { expect, test } from "vitest";
import type { Move } from "../api/types";
import { move, roll } from "./positions.fixture";
import { repeatsIn } from "./repeats";

const order = (seat: number) => move([{ defense_set: { seat } }], { seat });
const away = () => move([{ seat_went_away: { seat: 1 } }]);
const back = () => move([{ seat_came_back: { seat: 1 } }]);
const attack = () => move([roll("peru", "brazil", 1, 1)]);

function kept(...moves: Move[]): number[] {
  const repeats = repeatsIn(moves);
  return moves.flatMap((each, index) => (repeats.has(each) ? [] : [index]));
}

test("of a flood of side moves, each seat's last of each kind is kept", () => {
  expect(kept(order(1), order(2), order(1), order(1))).toEqual([1, 3]);
  expect(kept(away(), back(), away(), back(), away())).toEqual([3, 4]);
});

test("play is never a repeat, nor is a side move that play has followed", () => {
  expect(kept(away(), attack(), attack(), back(), away())).toEqual([0, 1, 2, 3, 4]);
});
