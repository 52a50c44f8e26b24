import { expect, test } from "vitest";
import { incomeOf } from "../../../model/income";
import { board, move, position, roll } from "../../../model/positions.fixture";
import { bestTrades, sensibleMove } from "./advice";

test("everything follows from a source that no enemy borders", () => {
  const { land } = position("argentina:9 peru:1 brazil:3");
  expect(sensibleMove(land, "argentina", "brazil", 8)).toBe(8);
});

test("nothing follows into a dead end while the source is threatened", () => {
  const { land } = position("argentina:3 peru:1 brazil:9");
  expect(sensibleMove(land, "brazil", "argentina", 8)).toBe(0);
});

test("otherwise the source keeps a match for its strongest enemy, up to half", () => {
  expect(sensibleMove(position("brazil:10 peru:3", "venezuela:3").land, "brazil", "peru", 9)).toBe(
    7,
  );
  expect(sensibleMove(position("brazil:10 peru:3", "venezuela:30").land, "brazil", "peru", 9)).toBe(
    5,
  );
});

test("the best set pays most with its bonus, and spares the wild card", () => {
  const wild = { cards: ["wild_1", "peru", "siam"], troops: 6, bonus_territories: ["peru"] };
  const plain = { cards: ["ural", "peru", "siam"], troops: 6, bonus_territories: ["peru"] };
  const bare = { cards: ["ural", "japan", "siam"], troops: 6, bonus_territories: [] };
  expect(bestTrades([bare, wild, plain])).toEqual([plain, wild, bare]);
});

test("the sum is split into territories, continents and cards", () => {
  const start = move([{ turn_started: { troops: 6, continents: ["australia"] } }]);
  const trade = move([{ cards_traded: { troops: 8 } }]);
  expect(incomeOf(board, [trade, start, trade])).toMatchObject({
    territories: 4,
    continents: [{ bonus: 2 }],
    cards: 8,
  });
  const midTurn = [start, trade, move([roll("peru", "brazil", 0, 1)]), trade];
  expect(incomeOf(board, midTurn)).toEqual({ territories: 0, continents: [], cards: 8 });
});

test("a chain keeps to its owner's land", () => {
  const { land } = position("venezuela:3 peru:1 argentina:1 japan:1", "brazil:1");
  expect(land.chain("venezuela", "argentina")).toEqual(["venezuela", "peru", "argentina"]);
  expect(land.chain("venezuela", "japan")).toEqual([]);
});
