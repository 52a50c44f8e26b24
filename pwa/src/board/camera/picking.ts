import type { Drawing, Point } from "../../api/drawings/drawing";
import { type Badge, badgesOf, distance } from "../geometry";
import { badgeRadius } from "../layers/layout";
import { distanceTo, isNear } from "../outlines";

/** How far from a territory a tap still means it, in pixels. */
const REACH_OVER_SEA = 28;
const REACH_OVER_LAND = 12;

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
  const beside = (badge: Badge) =>
    distance(badge.at, at) - badgeRadius(drawing, scale, badge) / scale;
  const badges = badgesOf(drawing);
  const hit = badges.find((badge) => beside(badge) <= 0);
  if (hit) return hit.territory;

  const near = [
    ...drawing.territories
      .filter((region) => isNear(region, at, reach))
      .map((region) => ({ id: region.id, gap: distanceTo(region, at) })),
    ...badges.map((badge) => ({ id: badge.territory, gap: beside(badge) })),
  ]
    .filter(({ gap }) => gap < reach)
    .sort((a, b) => a.gap - b.gap);
  const limit = near[0]?.gap === 0 ? REACH_OVER_LAND / scale : reach;
  return (near.find(({ id, gap }) => gap < limit && legal.includes(id)) ?? near[0])?.id ?? null;
}
