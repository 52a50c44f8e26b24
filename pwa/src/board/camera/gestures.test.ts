import { expect, test } from "vitest";
import { Gestures } from "./gestures";

function hand({ onLegal = false } = {}) {
  const told: string[] = [];
  const gestures = new Gestures({
    isMove: () => onLegal,
    tap: () => told.push("tap"),
    doubleTap: () => told.push("double"),
    drag: (shift, factor) => told.push(`drag ${shift} ×${factor}`),
    fling: () => told.push("fling"),
  });
  const tap = (time: number) => {
    gestures.down(1, [50, 50]);
    gestures.move(1, [53, 52], time);
    gestures.up(1, time);
  };
  return { gestures, told, tap };
}

test("a second quick tap zooms, and a slow one is a tap", () => {
  const { told, tap } = hand();
  for (const time of [0, 150, 1000, 2000]) tap(time);
  expect(told).toEqual(["tap", "double", "tap", "tap"]);
});

test("quick taps on a legal territory all count", () => {
  const { told, tap } = hand({ onLegal: true });
  for (const time of [0, 100, 200]) tap(time);
  expect(told).toEqual(["tap", "tap", "tap"]);
});

test.each([
  [40, ["drag 30,0 ×1", "drag 30,0 ×1", "fling"]],
  [500, ["drag 30,0 ×1", "drag 30,0 ×1"]],
])("a drag that is let go after %i ms is no tap, and coasts only if it was moving", (at, due) => {
  const { gestures, told } = hand();
  gestures.down(1, [0, 0]);
  gestures.move(1, [30, 0], 16);
  gestures.move(1, [60, 0], 32);
  gestures.up(1, at);
  expect(told).toEqual(due);
});

test("a pinch zooms by the spread of the fingers, and lifting them taps nothing", () => {
  const { gestures, told } = hand();
  gestures.down(1, [100, 100]);
  gestures.down(2, [150, 100]);
  gestures.move(2, [200, 100], 16);
  gestures.up(2, 20);
  gestures.up(1, 30);
  expect(told).toEqual(["drag 25,0 ×2"]);
});

test("a long press is no tap", () => {
  const { gestures, told } = hand();
  gestures.down(1, [5, 5]);
  expect(gestures.hold()).toEqual([5, 5]);
  gestures.up(1, 600);
  expect(told).toEqual([]);
});
