import { expect, test } from "vitest";
import type { Game } from "../api/types";
import { momentsOf } from "./moments";
import { advance } from "./picture";
import { board, move, position, seat } from "./positions.fixture";

function takeBrazil(before: Game, ...events: Parameters<typeof move>[0]) {
  const conquest = move([{ territory_conquered: { target: "brazil" } }, ...events], {
    changes: [{ territory: "brazil", owner: 1, troops: 3 }],
  });
  return momentsOf(board, conquest, before, advance(board, before, conquest));
}

const continent = { continent: "south_america", bonus: 2 };
const SOUTH = "peru:1 brazil:1 argentina:1 venezuela:1";

test("an ordinary conquest is no moment", () => {
  expect(takeBrazil(position("peru:9", "brazil:1 siam:1").game)).toEqual([]);
});

test("one conquest can be an elimination, a capital and a continent, in that order", () => {
  const seats = [seat(1), seat(2, { capital: "brazil" }), seat(3)];
  const { game } = position(SOUTH, "brazil:1", { seats });
  expect(takeBrazil(game, { seat_eliminated: { seat: 2, by_seat: 1, card_count: 3 } })).toEqual([
    { kind: "eliminated", seat: 2, by: 1, cards: 3 },
    { kind: "capital", seat: 1, territory: "brazil" },
    { kind: "won", seat: 1, ...continent },
  ]);
});

test("a broken continent is a loss only to a seat that it paid", () => {
  const { game } = position("north_africa:9", SOUTH);
  expect(takeBrazil(game)).toEqual([{ kind: "lost", seat: 2, ...continent }]);
  expect(takeBrazil({ ...game, seats: [seat(1), seat(2, { resigned: true })] })).toEqual([]);
});
