import { expect, test } from "vitest";
import type { Point } from "../../api/drawings/drawing";
import { isles, world } from "../drawings.fixture";
import { regionOf } from "../geometry";
import { confine, fillScale, reveal, toDrawing, worldScale, zoom } from "./view";

const UPRIGHT = { width: 390, height: 580, covered: 0, drawing: world };
const FILLED = confine({ x: -280, y: 0, scale: fillScale(UPRIGHT) }, UPRIGHT);

function shown(ids: string[]): string[] {
  const at = (id: string): Point => regionOf(world, id)?.badge ?? [0, 0];
  const { x, scale } = reveal(FILLED, UPRIGHT, ids.map(at));
  return ids.filter((id) => Math.abs(at(id)[0] * scale + x - 195) < 195);
}

test("upright, the map fills the height", () => {
  expect(FILLED.y).toBeCloseTo(0);
  expect(FILLED.scale * world.height).toBeCloseTo(UPRIGHT.height);
});

test("a frame of nearly the world's shape shows all of it", () => {
  const desk = { width: 1060, height: 740, covered: 0, drawing: world };
  expect(fillScale(desk)).toBe(worldScale(desk));
});

test("the map cannot be dragged out of the frame", () => {
  expect(confine({ ...FILLED, x: 500 }, UPRIGHT).x).toBe(0);
  expect(confine({ ...FILLED, x: -5000 }, UPRIGHT).x + world.width * FILLED.scale).toBeCloseTo(390);
});

test("the map comes out from under a cover, and no further", () => {
  const frame = { ...UPRIGHT, covered: 120 };
  const alaska = regionOf(world, "alaska")?.badge ?? [0, 0];
  expect(confine({ ...FILLED, y: 500 }, frame).y).toBe(120);
  expect(alaska[1] * FILLED.scale + reveal(FILLED, frame, [alaska]).y).toBeGreaterThan(150);
});

test("zooming keeps the place under the fingers, and stops at the whole world", () => {
  const [x, y] = toDrawing(zoom(FILLED, UPRIGHT, 1.5, [100, 300]), [100, 300]);
  expect([x, y]).toEqual(toDrawing(FILLED, [100, 300]).map((value) => expect.closeTo(value)));
  expect(zoom(FILLED, UPRIGHT, 0.01, [100, 300]).scale).toBe(worldScale(UPRIGHT));
});

test("the camera stays put for what is already in sight", () => {
  expect(reveal(FILLED, UPRIGHT, [[860, 500]])).toEqual(FILLED);
});

test("of territories too far apart it shows the most, and of two the first", () => {
  expect(shown(["alaska", "siam", "japan", "china"])).toEqual(["siam", "japan", "china"]);
  expect(shown(["japan", "peru"])).toEqual(["japan"]);
});

test("a drawing of another shape is fitted by its own size", () => {
  expect(worldScale({ ...UPRIGHT, drawing: isles })).toBe(580 / 800);
});
