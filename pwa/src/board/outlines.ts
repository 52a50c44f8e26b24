/** Paths as points, for the questions that a picture cannot answer. */
import type { Point, Region } from "../api/drawings/drawing";
import { memoize } from "../model/memoize";

/** The points of each part of a path that has only M, l and z. */
export function linesOf(path: string): Point[][] {
  return path
    .split("M")
    .slice(1)
    .map((steps) => {
      const numbers = steps.match(/-?(\d+\.?\d*|\.\d+)/g) ?? [];
      const points: Point[] = [];
      for (let [x, y, index] = [0, 0, 0]; index + 1 < numbers.length; index += 2) {
        x += Number(numbers[index]);
        y += Number(numbers[index + 1]);
        points.push([x, y]);
      }
      return points;
    });
}

const ringsOf = memoize((region: Region) => linesOf(region.path));

/** Whether the point is within `reach` of the territory's box. */
export function isNear({ box: [left, top, right, bottom] }: Region, [x, y]: Point, reach: number) {
  return Math.max(left - x, x - right, top - y, y - bottom) < reach;
}

/** From a point to the territory's outline, or 0 inside it. */
export function distanceTo(region: Region, [x, y]: Point): number {
  let inside = false;
  let nearest = Number.POSITIVE_INFINITY;
  for (const ring of ringsOf(region)) {
    ring.forEach(([ax, ay], index) => {
      const [bx, by] = ring[(index + 1) % ring.length] as Point;
      const [dx, dy] = [bx - ax, by - ay];
      if (ay > y !== by > y && x < ax + ((y - ay) * dx) / dy) inside = !inside;
      const along = ((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy || 1);
      const share = Math.min(1, Math.max(0, along));
      nearest = Math.min(nearest, (ax + share * dx - x) ** 2 + (ay + share * dy - y) ** 2);
    });
  }
  return inside ? 0 : Math.sqrt(nearest);
}
