import type { Drawing, Point } from "../../api/drawings/drawing";
import { clamp } from "../camera/view";
import { type Badge, badgesOf, roomOf, scaled } from "../geometry";

/** The farthest that any army's shape reaches, in badge radii. */
export const BADGE_REACH = 1.2;
/** From this scale on, troops are also shown as figures. */
export const FIGURES_SCALE = 1.1;
/** From this scale on, four names in five have room. */
const NAMES_SCALE = 0.25;
/** The width of a letter, in ems, on the generous side. */
const LETTER = 0.55;

/** How far to the side a name may give way, in ems. */
const NUDGES = [0, 0.7, -0.7, 1.4, -1.4];

/**
 * In pixels: large enough to read, and never so large that two badges meet. Most have the board's
 * usual size, which is the answer without a `badge`, and only the crowded ones are smaller.
 */
export function badgeRadius(drawing: Drawing, scale: number, badge?: Badge): number {
  const room = Math.min(roomOf(drawing).usual, badge?.room ?? Number.POSITIVE_INFINITY);
  return Math.min(8 + 9.5 * scale, 26, (room * scale) / 2 / BADGE_REACH);
}

export function nameSize(scale: number): number {
  return clamp(7.5 + 5.5 * scale, 10.5, 18);
}

/** At most four characters. */
export function troopsText(troops: number): string {
  if (troops < 1000) return String(troops);
  if (troops < 10_000) return `${Math.floor(troops / 100) / 10}k`;
  return troops < 1e6 ? `${Math.floor(troops / 1000)}k` : `${Math.floor(troops / 1e6)}M`;
}

/** One line, or the two most even ones if the name is long and has a place to break. */
export function wrap(name: string): string[] {
  const longest = (lines: string[]) => Math.max(...lines.map((line) => line.length));
  if (name.length < 10) return [name];
  return [...name.matchAll(/[ -]/g)]
    .map(({ index }) => [name.slice(0, index + 1).trim(), name.slice(index + 1)])
    .reduce((best, lines) => (longest(lines) < longest(best) ? lines : best), [name]);
}

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export interface PlacedName extends Box {
  territory: string;
  lines: string[];
}

export function overlap(a: Box, b: Box): boolean {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

export function boxAt([x, y]: Point, [width, height]: Point): Box {
  return { left: x - width / 2, right: x + width / 2, top: y - height / 2, bottom: y + height / 2 };
}

/** The room that each badge takes at this scale, in pixels. */
export function badgeBoxes(drawing: Drawing, scale: number): Box[] {
  return badgesOf(drawing).map((badge) => {
    const size = badgeRadius(drawing, scale, badge) * 2.2;
    return boxAt(scaled(badge.at, scale), [size, size]);
  });
}

/** The names that have room under or over their badges at this scale, in pixels. */
export function placeNames(
  drawing: Drawing,
  scale: number,
  nameOf: (territory: string) => string,
): PlacedName[] {
  if (scale < NAMES_SCALE) return [];
  const size = nameSize(scale);
  const reach = badgeRadius(drawing, scale) * 1.1;
  const badges = badgesOf(drawing);
  const taken = badgeBoxes(drawing, scale);
  return badges.flatMap(({ territory, at }) => {
    const [x, y] = scaled(at, scale);
    const lines = wrap(nameOf(territory));
    const half = (Math.max(...lines.map((line) => line.length)) * size * LETTER) / 2;
    const height = lines.length * size;
    const box = [y + reach + 1, y - reach - 2 - height]
      .flatMap((top) =>
        NUDGES.map((nudge) => {
          const centre = clamp(x + nudge * size, half, drawing.width * scale - half);
          return { left: centre - half, right: centre + half, top, bottom: top + height };
        }),
      )
      .find((place) => !taken.some((other) => overlap(place, other)));
    if (!box) return [];
    taken.push(box);
    return [{ territory, lines, ...box }];
  });
}
