import type { Drawing, Point, Region } from "../api/drawings/drawing";
import { memoize } from "../model/memoize";
import { indexOf } from "../model/territories";

export function regionOf(drawing: Drawing, territory: string): Region | undefined {
  return drawing.territories[indexOf(drawing, territory)];
}

/** Every badge: one on each territory, and one beyond each gate. */
export const badgesOf = memoize(({ territories, gates }: Drawing) => [
  ...territories.map(({ id, badge }) => ({ territory: id, at: badge, beyond: false })),
  ...gates.map(({ to, curve }) => ({ territory: to, at: curve[2], beyond: true })),
]);

export function distance(a: Point, b: Point): number {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}

export function scaled([x, y]: Point, scale: number): Point {
  return [x * scale, y * scale];
}
