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

/** What a screen needs to show a board, in units of its own. */
export interface Drawing {
  width: number;
  height: number;
  continents: readonly { id: string; bonus: number; label: Point; waters: string }[];
  /** Open sea, where a compass rose has room. */
  compass?: Point;
  /** The land borders between continents. */
  divides: string;
  lanes: readonly { ends: readonly [string, string]; curve: Curve }[];
  /** Each half of a lane that leaves by one side and comes in by the other. With any, the map wraps. */
  gates: readonly { from: string; to: string; curve: Curve }[];
  /** Set by the board while it shows copies side by side. */
  joined?: boolean;
  /** In board order. */
  territories: readonly Region[];
}
