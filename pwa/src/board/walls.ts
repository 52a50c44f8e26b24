import type { Drawing, Point } from "../api/drawings/drawing";
import { memoize } from "../model/memoize";
import { regionOf } from "./geometry";
import { distanceTo, isNear, linesOf } from "./outlines";

/** How far a wall may lie from the outlines that it parts, in the drawing's units. */
const SLACK = 3;

/** The middle of each stretch of wall. At its ends a third territory may touch it. */
const stonesOf = memoize((drawing: Drawing) =>
  linesOf(drawing.walls).flatMap((line) =>
    line.slice(1).map(([x, y], index): Point => {
      const [lastX, lastY] = line[index] as Point;
      return [(x + lastX) / 2, (y + lastY) / 2];
    }),
  ),
);

const foundIn = memoize((_: Drawing) => new Map<string, string[]>());

/** The territories across this one's walls. A drawing does not name them, so the shapes tell. */
export function behindWalls(drawing: Drawing, territory: string): string[] {
  const found = foundIn(drawing);
  const region = regionOf(drawing, territory);
  if (region && !found.has(territory)) {
    const lines = (other: typeof region, at: Point) =>
      isNear(other, at, SLACK) && distanceTo(other, at) < SLACK;
    const stones = stonesOf(drawing).filter((at) => lines(region, at));
    const others = drawing.territories.filter(
      (other) => other !== region && stones.some((at) => lines(other, at)),
    );
    found.set(
      territory,
      others.map(({ id }) => id),
    );
  }
  return found.get(territory) ?? [];
}
