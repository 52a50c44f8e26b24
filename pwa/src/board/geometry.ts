import type { Drawing, Point, Region } from "../api/drawings/drawing";
import { memoize } from "../model/memoize";
import { indexOf } from "../model/territories";

export function regionOf(drawing: Drawing, territory: string): Region | undefined {
  return drawing.territories[indexOf(drawing, territory)];
}

export function pointsOf(drawing: Drawing, territories: readonly string[]): Point[] {
  return territories.flatMap((id) => {
    const at = regionOf(drawing, id)?.badge;
    return at ? [at] : [];
  });
}

/** Every badge: one on each territory, and one beyond each gate unless the land itself is there. */
export const badgesOf = memoize(({ territories, gates, joined }: Drawing) => [
  ...territories.map(({ id, badge }) => ({ key: id, territory: id, at: badge, beyond: false })),
  ...(joined ? [] : gates).map(({ from, to, curve }) => ({
    key: `${from} ${to}`,
    territory: to,
    at: curve[2],
    beyond: true,
  })),
]);

export function distance(a: Point, b: Point): number {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}

export function scaled([x, y]: Point, scale: number): Point {
  return [x * scale, y * scale];
}
