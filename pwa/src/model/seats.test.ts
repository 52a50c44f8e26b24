import { expect, test } from "vitest";
import { legal, position, seat } from "./positions.fixture";
import { mayComeBack } from "./seats";

test("the viewer's seat comes back only when that is legal, and another seat may try", () => {
  const { game } = position("peru:1");
  const away = (number: number) => seat(number, { away: true });
  expect(mayComeBack(game, away(1))).toBe(false);
  expect(mayComeBack({ ...game, legal: legal({ come_back: true }) }, away(1))).toBe(true);
  expect(mayComeBack(game, away(2))).toBe(true);
});
