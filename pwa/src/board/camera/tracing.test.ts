import { expect, test } from "vitest";
import type { Point } from "../../api/drawings/drawing";
import { startTrace } from "./tracing";

/** Badges a, b and c stand 100 pixels apart. */
function badgeAt([x]: Point) {
  return ["a", "b", "c"].find((_, index) => Math.abs(x - 100 * index) <= 20);
}

function begin(from: Point) {
  const passed: string[] = [];
  const tracer = {
    handles: () => ["a"],
    over: (territory: string) => passed.push(territory),
    end: () => passed.push("end"),
  };
  return { passed, trace: startTrace(tracer, from, badgeAt, () => "d") };
}

test("a drag from anywhere but a handle is left to move the map", () => {
  expect([begin([100, 0]).trace, begin([30, 0]).trace]).toEqual([undefined, undefined]);
});

test("a quick finger misses no badge, and the land where it lifts counts too", () => {
  const { passed, trace } = begin([5, 5]);
  trace?.move([260, 5]);
  trace?.end([260, 5]);
  expect(passed).toEqual(["a", "b", "c", "d", "end"]);
});
