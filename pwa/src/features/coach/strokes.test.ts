import { expect, test } from "vitest";
import { board, position } from "../../model/positions.fixture";
import { placedOn, strokesOf, suitOneMap } from "./strokes";
import { step, turn } from "./turn.fixture";

const { game } = position("argentina:5 venezuela:9");
const PLAN = [
  step("TRADE", { target: "japan", troops: 4 }),
  step("PLACE", { target: "venezuela", troops: 4 }),
  step("ATTACK", { source: "venezuela", target: "brazil", conquers: true }),
  step("PLACE", { target: "venezuela", troops: 6 }),
  step("FORTIFY", { source: "argentina", target: "venezuela", troops: 4 }),
];
const strokes = strokesOf("better", PLAN, board, game);

test("only marches are numbered, and a fortification goes through the land just taken", () => {
  expect(strokes.map(({ number, path }) => `${number} ${path}`)).toEqual([
    "0 ",
    "0 venezuela",
    "1 venezuela,brazil",
    "0 venezuela",
    "2 argentina,brazil,venezuela",
  ]);
});

test("each side's placements on a territory add up", () => {
  const played = strokesOf("played", PLAN.slice(0, 2), board, game);
  expect(placedOn([...played, ...strokes], "venezuela")).toEqual([
    ["played", 4],
    ["better", 10],
  ]);
});

test("plans share the map only if they are short and meet", () => {
  const [near, far] = [PLAN.slice(1, 2), [step("PLACE", { target: "siam" })]];
  const long = Array.from({ length: 5 }, () => PLAN).flat();
  const suits = [near, far, long].map((played) => suitOneMap(turn({ played, better: PLAN })));
  expect(suits).toEqual([true, false, false]);
});
