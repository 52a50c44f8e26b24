import { describe, expect, test } from "vitest";
import { pick } from "./camera/picking";
import { closestScale, confine, fillScale, playsWhole, worldScale, zoom } from "./camera/view";
import { grid, world } from "./drawings.fixture";
import { placeOnEdge } from "./edge/berths";
import { badgesOf, roomOf } from "./geometry";
import { badgeRadius } from "./layers/layout";
import { troopsOn } from "./scene";
import { behindWalls } from "./walls";

const PHONE = { width: 390, height: 580, covered: 0 };

describe.each([
  [4, 3],
  [17, 15],
  [85, 3],
  [3, 85],
])("on a board of %i by %i", (columns, rows) => {
  const drawing = grid(columns, rows);
  const frame = { ...PHONE, drawing };
  const badges = badgesOf(drawing);

  test("a game starts with badges that can be read, whatever the closest pair", () => {
    const scale = playsWhole(frame) ? worldScale(frame) : fillScale(frame);
    const small = badges.filter((badge) => badgeRadius(drawing, scale, badge) < 10);
    expect(small.map(({ territory }) => territory)).toEqual(["0", "1"]);
  });

  test("close up, a finger can tell every badge from the next", () => {
    const start = confine({ x: 0, y: 0, scale: fillScale(frame) }, frame);
    const { scale } = zoom(start, frame, 1000, [0, 0]);
    expect(scale).toBe(closestScale(frame));
    expect(roomOf(drawing).least * scale).toBeGreaterThanOrEqual(44);
    const all = badges.map(({ territory }) => territory);
    expect(badges.map(({ at }) => pick(drawing, at, scale, []))).toEqual(all);
  });

  test("any number of lit territories take a marker a side at most", () => {
    const view = confine({ x: -400, y: -400, scale: fillScale(frame) }, frame);
    const all = badges.map(({ territory }) => territory);
    const { markers } = placeOnEdge(drawing, view, frame, all, true);
    expect(markers.length).toBeGreaterThan(0);
    expect(markers.length).toBeLessThanOrEqual(4);
  });
});

test("only a small board is played whole on a phone", () => {
  const boards = [grid(4, 3), world, grid(17, 15)];
  expect(boards.map((drawing) => playsWhole({ ...PHONE, drawing }))).toEqual([true, false, false]);
});

test("a tap beside a long straight side finds its territory", () => {
  expect(pick(grid(4, 3), [35, 275], 1, [])).toBe("4");
});

test("a wall parts the two territories along it, and not those at its ends", () => {
  const drawing = { ...grid(4, 3), walls: "M200 200l0 150" };
  expect(["4", "5", "0"].map((id) => behindWalls(drawing, id))).toEqual([["5"], ["4"], []]);
});

test("a territory called constructor has no pending troops of its own accord", () => {
  const drawing = { ...world, territories: [{ ...world.territories[0], id: "constructor" }] };
  const scene = { drawing: drawing as typeof world, owners: [1], troops: [3], seats: [] };
  expect(troopsOn({ ...scene, pending: {} }, "constructor")).toBe(3);
});
