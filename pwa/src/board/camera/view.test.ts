import { expect, test } from "vitest";
import type { Point } from "../../api/drawings/drawing";
import { isles, world } from "../drawings.fixture";
import { regionOf, roomOf } from "../geometry";
import {
  confine,
  enclosing,
  fillScale,
  reveal,
  toDrawing,
  toScreen,
  worldScale,
  zoom,
} from "./view";

const UPRIGHT = { width: 390, height: 580, covered: 0, drawing: world };
const FILLED = confine({ x: -280, y: 0, scale: fillScale(UPRIGHT) }, UPRIGHT);

function shown(ids: string[]): string[] {
  const at = (id: string): Point => regionOf(world, id)?.badge ?? [0, 0];
  const view = reveal(FILLED, UPRIGHT, ids.map(at));
  return ids.filter((id) => Math.abs(toScreen(view, UPRIGHT, at(id))[0] - 195) < 195);
}

test("upright, the map fills the height", () => {
  expect(FILLED.y).toBeCloseTo(0);
  expect(FILLED.scale * world.height).toBeCloseTo(UPRIGHT.height);
});

test("a frame of nearly the world's shape shows all of it", () => {
  const desk = { width: 1060, height: 740, covered: 0, drawing: world };
  const strip = { ...desk, width: 390, height: 215 };
  expect([desk, strip].map(fillScale)).toEqual([desk, strip].map(worldScale));
});

test("a board with much sea round crowded land starts closer than it takes to fill the frame", () => {
  const drawing = { ...world, width: 3000, height: 2000 };
  expect(roomOf(drawing).usual * fillScale({ ...UPRIGHT, drawing })).toBeGreaterThan(38);
});

test("a map that does not wrap cannot be dragged out of the frame", () => {
  const flat = { ...UPRIGHT, drawing: { ...world, gates: [] } };
  expect(confine({ ...FILLED, x: 500 }, flat).x).toBeCloseTo(0);
  expect(confine({ ...FILLED, x: -5000 }, flat).x + world.width * FILLED.scale).toBeCloseTo(390);
});

test("the world turns without end, and a point is found again on every turn", () => {
  for (let x = -3000; x < 3000; x += 70) {
    const view = confine({ ...FILLED, x }, UPRIGHT);
    expect(view.x).toBe(x);
    expect(toDrawing(view, UPRIGHT, toScreen(view, UPRIGHT, [154, 163]))[0]).toBeCloseTo(154);
  }
});

test("upright, the whole world has its usual middle and three quarters of the height", () => {
  const view = zoom({ ...FILLED, x: -1700 }, UPRIGHT, 0, [0, 0]);
  expect(toScreen(view, UPRIGHT, [860, 525])).toEqual([expect.closeTo(195), expect.closeTo(290)]);
  expect(world.height * view.scale * view.stretch).toBeGreaterThan(0.75 * UPRIGHT.height);
  expect(FILLED.stretch).toBe(1);
});

test("with Kamchatka chosen, Alaska and Japan are both in view", () => {
  const around = ["kamchatka", "alaska", "japan", "irkutsk", "yakutsk", "mongolia"];
  expect(shown(around)).toEqual(around);
});

test("the map comes out from under a cover, and no further", () => {
  const frame = { ...UPRIGHT, covered: 120 };
  const alaska = regionOf(world, "alaska")?.badge ?? [0, 0];
  expect(confine({ ...FILLED, y: 500 }, frame).y).toBe(120);
  expect(alaska[1] * FILLED.scale + reveal(FILLED, frame, [alaska]).y).toBeGreaterThan(150);
});

test("zooming keeps the place under the fingers, and stops at the whole world", () => {
  const [x, y] = toDrawing(zoom(FILLED, UPRIGHT, 1.5, [100, 300]), UPRIGHT, [100, 300]);
  expect([x, y]).toEqual(
    toDrawing(FILLED, UPRIGHT, [100, 300]).map((value) => expect.closeTo(value)),
  );
  expect(zoom(FILLED, UPRIGHT, 0.01, [100, 300]).scale).toBe(worldScale(UPRIGHT));
});

test("the camera stays put for what is already in sight", () => {
  expect(reveal(FILLED, UPRIGHT, [[860, 500]])).toEqual(FILLED);
});

test("of territories too far apart it shows the most, and of two the first", () => {
  expect(shown(["brazil", "siam", "japan", "china"])).toEqual(["siam", "japan", "china"]);
  expect(shown(["japan", "iceland"])).toEqual(["japan"]);
});

test("a drawing of another shape is fitted by its own size", () => {
  expect(worldScale({ ...UPRIGHT, drawing: isles })).toBe(580 / 800);
});

test.each([
  [["peru", "brazil"], 1.5],
  [["kamchatka", "alaska", "japan", "alberta"], 1.5],
  [["argentina", "iceland", "eastern_australia", "alaska"], 0.99],
])("the camera closes in on %s, and keeps them all below a cover", (ids, closer) => {
  const frame = { ...UPRIGHT, covered: 160 };
  const points = ids.map((id): Point => regionOf(world, id)?.badge ?? [0, 0]);
  const view = enclosing(frame, points);
  expect(view.scale).toBeGreaterThan(closer * worldScale(frame));
  const outside = ([x, y]: Point) => x < 0 || x > 390 || y < 160 || y > 580;
  expect(points.map((at) => toScreen(view, frame, at)).filter(outside)).toEqual([]);
});
