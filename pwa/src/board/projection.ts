/** The drawing as the camera needs it: joined at its sides, or stretched to an upright screen. */
import type { Drawing, Point } from "../api/drawings/drawing";
import { memoize } from "../model/memoize";
import { regionOf } from "./geometry";

/** For a map that repeats sideways: each gate leads on to its territory in the next copy. */
export const joined = memoize(
  (drawing: Drawing): Drawing => ({
    ...drawing,
    joined: true,
    gates: drawing.gates.map((gate) => {
      const [fromX = 0, fromY = 0] = regionOf(drawing, gate.from)?.badge ?? [];
      const [x = 0, y = 0] = regionOf(drawing, gate.to)?.badge ?? [];
      const toX = x + Math.sign(fromX - x) * drawing.width;
      const bend: Point = [(fromX + toX) / 2, (fromY + y) / 2 - Math.abs(toX - fromX) / 5];
      return { ...gate, curve: [[fromX, fromY], bend, [toX, y]] };
    }),
  }),
);

/** Moves the places of the pieces, which keep their shapes. Paths are left to their `viewBox`. */
export function stretched(drawing: Drawing, stretch: number): Drawing {
  if (stretch === 1) return drawing;
  const move = ([x, y]: Point): Point => [x, y * stretch];
  return {
    ...drawing,
    height: drawing.height * stretch,
    continents: drawing.continents.map((each) => ({ ...each, label: move(each.label) })),
    gates: drawing.gates.map(({ curve: [start, bend, end], ...gate }) => ({
      ...gate,
      curve: [start, bend, move(end)],
    })),
    territories: drawing.territories.map((each) => ({
      ...each,
      badge: move(each.badge),
      posts: each.posts.map(move),
    })),
  };
}
