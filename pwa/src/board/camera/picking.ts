import type { Drawing, Point, Region } from "../../api/drawings/drawing";
import { memoize } from "../../model/memoize";
import { badgesOf, distance } from "../geometry";
import { badgeRadius } from "../layers/layout";

/** How far from a territory a tap still means it, in pixels. */
const REACH_OVER_SEA = 28;
const REACH_OVER_LAND = 12;

const outlineOf = memoize((region: Region) => region.path.split("M").slice(1).map(readRing));

function readRing(steps: string): Point[] {
  let [x, y] = [0, 0];
  return [...steps.matchAll(/(-?[\d.]+) ?(-?[\d.]+)/g)].map(([, dx, dy]) => {
    x += Number(dx);
    y += Number(dy);
    return [x, y];
  });
}

/** 0 inside. The outline's points lie so close that the nearest one stands for the nearest edge. */
function distanceTo(region: Region, at: Point): number {
  const [x, y] = at;
  let inside = false;
  let nearest = Number.POSITIVE_INFINITY;
  for (const ring of outlineOf(region)) {
    ring.forEach((point, index) => {
      const [ax, ay] = point;
      const [bx, by] = ring[index + 1] ?? point;
      if (ay > y !== by > y && x < ax + ((y - ay) * (bx - ax)) / (by - ay)) inside = !inside;
      nearest = Math.min(nearest, distance(point, at));
    });
  }
  return inside ? 0 : nearest;
}

/**
 * The territory that a tap at this point of the drawing means. A near miss goes to a legal one,
 * but a square hit on another stands, so that the player can be told why it is not legal.
 */
export function pick(
  drawing: Drawing,
  at: Point,
  scale: number,
  legal: readonly string[],
): string | null {
  const reach = REACH_OVER_SEA / scale;
  const radius = badgeRadius(drawing, scale) / scale;
  const badges = badgesOf(drawing);
  const hit = badges.find((badge) => distance(badge.at, at) <= radius);
  if (hit) return hit.territory;

  const [x, y] = at;
  const near = [
    ...drawing.territories
      .filter(({ box: [l, t, r, b] }) => Math.max(l - x, x - r, t - y, y - b) < reach)
      .map((region) => ({ id: region.id, gap: distanceTo(region, at) })),
    ...badges.map((badge) => ({ id: badge.territory, gap: distance(badge.at, at) - radius })),
  ]
    .filter(({ gap }) => gap < reach)
    .sort((a, b) => a.gap - b.gap);
  const limit = near[0]?.gap === 0 ? REACH_OVER_LAND / scale : reach;
  return (near.find(({ id, gap }) => gap < limit && legal.includes(id)) ?? near[0])?.id ?? null;
}
