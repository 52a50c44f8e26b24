import { expect, test } from "vitest";
import type { Point } from "../../api/drawings/drawing";
import { isles, world } from "../drawings.fixture";
import { badgesOf } from "../geometry";
import { pick } from "./picking";

const badges = badgesOf(world);
const PHONE = 0.55;
const BETWEEN_ICELAND_AND_BRITAIN: Point = [690, 252];
const EGYPT_NEAR_SUDAN: Point = [960, 692];

test("a tap on a badge means its territory, whatever else is legal", () => {
  for (const { territory, at } of badges) {
    const others = badges.map((badge) => badge.territory).filter((id) => id !== territory);
    expect(pick(world, at, 0.22, others)).toBe(territory);
  }
});

test("a tap in the sea means the nearest legal territory, and else the nearest", () => {
  expect(pick(world, BETWEEN_ICELAND_AND_BRITAIN, PHONE, ["great_britain"])).toBe("great_britain");
  expect(pick(world, BETWEEN_ICELAND_AND_BRITAIN, PHONE, ["great_britain", "iceland"])).toBe(
    "iceland",
  );
  expect(pick(world, BETWEEN_ICELAND_AND_BRITAIN, PHONE, [])).toBe("iceland");
});

test("a tap just over the border of a legal territory means it, but not from close up", () => {
  expect(pick(world, EGYPT_NEAR_SUDAN, PHONE, ["east_africa"])).toBe("east_africa");
  expect(pick(world, EGYPT_NEAR_SUDAN, PHONE, ["east_africa", "egypt"])).toBe("egypt");
  expect(pick(world, EGYPT_NEAR_SUDAN, 2.4, ["east_africa"])).toBe("egypt");
});

test("a tap on the open sea means nothing", () => {
  expect(pick(world, [150, 900], PHONE, ["peru"])).toBeNull();
});

test("a tap is read from the drawing that is handed in", () => {
  expect(pick(isles, [60, 140], 1, [])).toBe("west");
  expect(pick(isles, [340, 60], 1, [])).toBe("east");
  expect(pick(isles, [200, 600], 1, [])).toBeNull();
});
