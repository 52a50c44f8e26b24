import { expect, test } from "vitest";
import { badges, type Point } from "../geometry";
import { pick } from "./picking";

const PHONE = 0.55;
const BETWEEN_ICELAND_AND_BRITAIN: Point = [690, 252];
const EGYPT_NEAR_SUDAN: Point = [960, 692];

test("a tap on a badge means its territory, whatever else is legal", () => {
  for (const { territory, at } of badges) {
    const others = badges.map((badge) => badge.territory).filter((id) => id !== territory);
    expect(pick(at, 0.22, others)).toBe(territory);
  }
});

test("a tap in the sea means the nearest legal territory, and else the nearest", () => {
  expect(pick(BETWEEN_ICELAND_AND_BRITAIN, PHONE, ["great_britain"])).toBe("great_britain");
  expect(pick(BETWEEN_ICELAND_AND_BRITAIN, PHONE, ["great_britain", "iceland"])).toBe("iceland");
  expect(pick(BETWEEN_ICELAND_AND_BRITAIN, PHONE, [])).toBe("iceland");
});

test("a tap just over the border of a legal territory means it, but not from close up", () => {
  expect(pick(EGYPT_NEAR_SUDAN, PHONE, ["east_africa"])).toBe("east_africa");
  expect(pick(EGYPT_NEAR_SUDAN, PHONE, ["east_africa", "egypt"])).toBe("egypt");
  expect(pick(EGYPT_NEAR_SUDAN, 2.4, ["east_africa"])).toBe("egypt");
});

test("a tap on the open sea means nothing", () => {
  expect(pick([150, 900], PHONE, ["peru"])).toBeNull();
});
