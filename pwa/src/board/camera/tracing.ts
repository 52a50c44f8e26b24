import type { Point } from "../../api/drawings/drawing";
import { distance } from "../geometry";

/** Takes the drags that start on certain badges, which then do not move the map. */
export interface Tracer {
  handles(): readonly string[];
  /** The finger is on this territory's badge, or leaves the screen on its land. */
  over(territory: string): void;
  end(): void;
}

export interface Trace {
  move(at: Point): void;
  /** Without a place when the drag is broken off. */
  end(at?: Point): void;
}

/** How near the middle of a badge the finger must come, in pixels. */
const REACH = 20;

/** Begins a trace if `from` is on a handle. `badges` are where they stand on the screen. */
export function startTrace(
  tracer: Tracer,
  from: Point,
  badges: readonly { territory: string; at: Point }[],
  territoryAt: (at: Point) => string | null,
): Trace | undefined {
  const badgeAt = (point: Point) =>
    badges
      .filter(({ at }) => distance(at, point) <= REACH)
      .sort((a, b) => distance(a.at, point) - distance(b.at, point))[0]?.territory;
  let [last, on] = [from, badgeAt(from)];
  if (!on || !tracer.handles().includes(on)) return undefined;
  tracer.over(on);
  const pass = (territory: string | null | undefined) => {
    if (!territory || territory === on) return;
    on = territory;
    tracer.over(territory);
  };
  return {
    move(to) {
      // A quick finger is past a badge between two reports.
      const [[x, y], parts] = [last, Math.ceil(distance(last, to) / (REACH / 2))];
      for (let part = 1; part <= parts; part++) {
        pass(badgeAt([x + ((to[0] - x) * part) / parts, y + ((to[1] - y) * part) / parts]));
      }
      last = to;
    },
    end(at) {
      if (at && !badgeAt(at)) pass(territoryAt(at));
      tracer.end();
    },
  };
}
