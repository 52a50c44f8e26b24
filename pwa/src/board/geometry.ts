import drawing from "../api/drawings/world.json";

export type Point = readonly [x: number, y: number];
/** A quadratic curve. */
export type Curve = readonly [start: Point, bend: Point, end: Point];

export interface Region {
  id: string;
  continent: string;
  badge: Point;
  /** Where figures stand, the best places first. */
  posts: readonly Point[];
  box: readonly [left: number, top: number, right: number, bottom: number];
  path: string;
}

interface World {
  width: number;
  height: number;
  continents: readonly { id: string; bonus: number; label: Point; waters: string }[];
  /** The land borders between continents. */
  divides: string;
  lanes: readonly { ends: readonly [string, string]; curve: Curve }[];
  /** Each half of the lane that leaves by one edge and comes in by the other. */
  gates: readonly { from: string; to: string; curve: Curve }[];
  /** In board order. */
  territories: readonly Region[];
}

/** The drawing, in its own units. JSON has no tuples, hence the cast. */
export const world = drawing as unknown as World;

const indexes = new Map(world.territories.map(({ id }, index) => [id, index]));

/** The territory's place in `owners` and `troops`, or -1. */
export function indexOf(territory: string): number {
  return indexes.get(territory) ?? -1;
}

export function regionOf(territory: string): Region | undefined {
  return world.territories[indexOf(territory)];
}

/** Every badge: one on each territory, and one beyond each gate. */
export const badges: readonly { territory: string; at: Point; beyond: boolean }[] = [
  ...world.territories.map(({ id, badge }) => ({ territory: id, at: badge, beyond: false })),
  ...world.gates.map(({ to, curve }) => ({ territory: to, at: curve[2], beyond: true })),
];

export function distance(a: Point, b: Point): number {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}

export function scaled([x, y]: Point, scale: number): Point {
  return [x * scale, y * scale];
}
