import { expect, test } from "vitest";
import { inFog, type position } from "../../model/positions.fixture";
import { holdingsText } from "./counts";
import { runnersOf } from "./Race";

const figures = ({ game }: ReturnType<typeof position>) =>
  game.seats.map((seat) => Object.values(holdingsText(game, seat)).join(" "));

test("under fog a rival's figures are the least that it has, or unknown", () => {
  expect(figures(inFog("peru:3", "japan:9"))).toEqual(["1 3 3", "? ? ?", "3+ 3+ ?"]);
  expect(figures(inFog("peru:3", "japan:9", true))).toEqual(["1 3 3", "1 9 3", "5+ 5+ ?"]);
});

test("a team's territories add up in the race for a share", () => {
  const { game } = inFog("peru:3", "japan:9", true);
  expect(runnersOf(game).map(({ text }) => text)).toEqual(["2", "5+"]);
});
