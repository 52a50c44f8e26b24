import type { Drawing, Point } from "../../api/drawings/drawing";
import { badgesOf, distance } from "../geometry";
import type { View } from "./view";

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

/** The badge that a finger is on, at this point of the drawing. */
export function badgeNear(
  drawing: Drawing,
  [x, y]: Point,
  { scale, stretch }: Pick<View, "scale" | "stretch">,
): string | undefined {
  const gap = (at: Point) => Math.hypot(at[0] - x, (at[1] - y) * stretch) * scale;
  return badgesOf(drawing)
    .filter(({ at }) => gap(at) <= REACH)
    .sort((a, b) => gap(a.at) - gap(b.at))[0]?.territory;
}

/** Begins a trace if `from` is on a handle. Its points are on the screen. */
export function startTrace(
  tracer: Tracer,
  from: Point,
  badgeAt: (at: Point) => string | undefined,
  territoryAt: (at: Point) => string | null,
): Trace | undefined {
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
