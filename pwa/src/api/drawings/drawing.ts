import type * as v1 from "../types";

export type Point = readonly [x: number, y: number];
/** A quadratic curve. */
export type Curve = readonly [start: Point, bend: Point, end: Point];

/** Its names are by language, and there is always "en". They are a user's text. */
export interface Named {
  names: Readonly<Record<string, string>>;
}

export interface Region extends Named {
  id: string;
  continent: string;
  badge: Point;
  /** Where figures stand, the best places first. */
  posts: readonly Point[];
  box: readonly [left: number, top: number, right: number, bottom: number];
  path: string;
}

export interface Lane {
  from: string;
  to: string;
  curve: Curve;
  oneWay: boolean;
}

/** What a screen needs to show a board, in units of its own. */
export interface Drawing extends Named {
  width: number;
  height: number;
  continents: readonly (Omit<v1.DrawnContinent, "label"> & { label: Point })[];
  /** Open sea, where a compass rose has room. */
  compass?: Point;
  /** The land borders between continents. */
  divides: string;
  /** Where territories touch without a border. */
  walls: string;
  /** The borders between territories that do not touch, and every one-way border. */
  lanes: readonly Lane[];
  /** Each half of a lane that leaves by one side and comes in by the other. With any, the map wraps. */
  gates: readonly Lane[];
  /** Set by the board while it shows copies side by side. */
  joined?: boolean;
  /** In board order. */
  territories: readonly Region[];
  credit: string;
}

function pointsIn(flat: readonly number[]): Point[] {
  return flat.flatMap((x, index) => (index % 2 ? [] : [[x, flat[index + 1] ?? 0] as const]));
}

function readLane({ source, target, curve, one_way }: v1.Lane): Lane {
  const [start = [0, 0], bend = start, end = start] = pointsIn(curve);
  return { from: source, to: target, curve: [start, bend, end], oneWay: one_way };
}

/** The server's drawing, with its flat lists of numbers as points. */
export function readDrawing(sent: v1.Drawing): Drawing {
  const point = ([x = 0, y = 0]: number[]): Point => [x, y];
  return {
    ...sent,
    compass: pointsIn(sent.compass)[0],
    lanes: sent.lanes.map(readLane),
    gates: sent.gates.map(readLane),
    continents: sent.continents.map((each) => ({ ...each, label: point(each.label) })),
    territories: sent.territories.map((each) => ({
      ...each,
      badge: point(each.badge),
      posts: pointsIn(each.posts),
      box: [...point(each.box), ...point(each.box.slice(2))],
    })),
  };
}
