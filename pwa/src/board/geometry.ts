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

export interface Badge {
  key: string;
  territory: string;
  at: Point;
  /** It stands at the end of a gate, for the territory on the map's other side. */
  beyond: boolean;
  /** The distance to the nearest other badge. */
  room: number;
}

/** Every badge: one on each territory, and one beyond each gate unless the land itself is there. */
export const badgesOf = memoize(({ territories, gates, joined }: Drawing): Badge[] => {
  const badges = [
    ...territories.map(({ id, badge }) => ({ key: id, territory: id, at: badge, beyond: false })),
    ...(joined ? [] : gates).map(({ from, to, curve }) => ({
      key: `${from} ${to}`,
      territory: to,
      at: curve[2],
      beyond: true,
    })),
  ];
  return badges.map((badge) => {
    let least = Number.POSITIVE_INFINITY;
    for (const { at, key } of badges) {
      const square = (at[0] - badge.at[0]) ** 2 + (at[1] - badge.at[1]) ** 2;
      if (square < least && key !== badge.key) least = square;
    }
    return { ...badge, room: Math.sqrt(least) };
  });
});

/** The least room of any badge, and the usual room, which three in four have. */
export const roomOf = memoize((drawing: Drawing) => {
  const rooms = badgesOf(drawing)
    .map(({ room }) => room)
    .sort((a, b) => a - b);
  return { least: rooms[0] || 1, usual: rooms[Math.floor(rooms.length / 4)] || 1 };
});

export function distance(a: Point, b: Point): number {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}

export function scaled([x, y]: Point, scale: number): Point {
  return [x * scale, y * scale];
}

/** A continent's territories as one path. */
export function landOf({ territories }: Drawing, continent: string): string {
  return territories.map((each) => (each.continent === continent ? each.path : "")).join("");
}
