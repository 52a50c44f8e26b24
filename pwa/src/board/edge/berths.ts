/** Where the overview and the markers stand along the frame's edge, clear of every count. */
import type { Drawing, Point } from "../../api/drawings/drawing";
import { clamp, type Frame, middle, toScreen, type View } from "../camera/view";
import { badgesOf, distance } from "../geometry";
import { BADGE_REACH, type Box, badgeRadius, boxAt, overlap } from "../layers/layout";

export interface Marker {
  territories: string[];
  /** It stands for one target, and a tap on it is a tap on that territory. */
  named: boolean;
  /** In radians: which way its one territory lies, or else out of the side that they lie beyond. */
  angle: number;
  box: Box;
}

/** Widths and heights, in pixels. */
const OVERVIEW: Point = [68, 44];
const NAMED: Point = [84, 44];
const GROUP: Point = [44, 44];
const INSET = 3;
const STEP = 6;
/** Further along the edge than this, a marker would seem to be for another side. */
const DETOUR = 60;
/** The way out of the left, right, top and bottom side. */
const OUTWARD = [Math.PI, 0, -Math.PI / 2, Math.PI / 2];
/** Kept free over the badge of a target, for its odds. */
const HEADROOM = 18;
/** More markers than this would wall the map in, so those of each side become one. */
const MOST_NAMED = 4;
/** In a low frame there are fewer: one for this much of its height. */
const ROOM_FOR_NAMED = 110;

function steps(from: number, to: number): number[] {
  const length = Math.ceil((to - from) / STEP) + 1;
  return Array.from({ length }, (_, step) => Math.min(to, from + step * STEP));
}

/**
 * The first free place of those wanted, or else the nearest free one. A place on the edge may be
 * `detour` pixels further away than one inland.
 */
function berth(frame: Frame, size: Point, wanted: Point[], taken: Box[], detour: number): Box {
  const [left, top] = [size[0] / 2 + INSET, size[1] / 2 + INSET + frame.covered];
  const [right, bottom] = [frame.width - left, frame.height - size[1] / 2 - INSET];
  const places = wanted.map(([x, y]): Point => [clamp(x, left, right), clamp(y, top, bottom)]);
  const [nearest = [left, bottom]] = places;
  const isFree = (at: Point) => {
    const box = boxAt(at, size);
    return !taken.some((other) => overlap(box, other));
  };
  const search = () => {
    let [best, least] = [nearest, Number.POSITIVE_INFINITY];
    const ys = steps(top, bottom);
    for (const x of steps(left, right)) {
      for (const y of ys) {
        const onEdge = x === left || x === right || y === top || y === bottom;
        const cost = distance([x, y], nearest) + (onEdge ? 0 : detour);
        if (cost < least && isFree([x, y])) [best, least] = [[x, y], cost];
      }
    }
    return best;
  };
  return boxAt(places.find(isFree) ?? search(), size);
}

/** Whether the box lies in the half of the frame that is away from a point beyond it. */
function isAstray(frame: Frame, box: Box, [x, y]: Point): boolean {
  const [midX, midY] = [frame.width / 2, (frame.covered + frame.height) / 2];
  return (
    (x < 0 && box.left > midX) ||
    (x > frame.width && box.right < midX) ||
    (y < frame.covered && box.top > midY) ||
    (y > frame.height && box.bottom < midY)
  );
}

/** `aiming`: a source is chosen, so that `lit` are its targets. */
export function placeOnEdge(
  drawing: Drawing,
  view: View,
  frame: Frame,
  lit: readonly string[],
  aiming: boolean,
): { overview: Box; markers: Marker[] } {
  const radius = badgeRadius(drawing, view.scale);
  const reach = 2 * radius * BADGE_REACH;
  const badges = badgesOf(drawing).map((each) => ({ ...each, at: toScreen(view, frame, each.at) }));
  const whole = { left: 0, top: 0, right: frame.width, bottom: frame.height };
  const taken = badges
    .map(({ territory, at }) => {
      const box = boxAt(at, [reach, reach]);
      return aiming && lit.includes(territory) ? { ...box, top: box.top - HEADROOM } : box;
    })
    .filter((box) => overlap(box, whole));
  const overview = berth(
    frame,
    OVERVIEW,
    [
      [0, frame.height],
      [frame.width, frame.height],
    ],
    taken,
    frame.width + frame.height,
  );
  taken.push(overview);

  const sideOf = ([x, y]: Point) =>
    [
      x < radius,
      x > frame.width - radius,
      y < frame.covered + radius,
      y > frame.height - radius,
    ].indexOf(true);
  const centre = middle(frame);
  const hidden = badges
    .filter(({ territory, at, beyond }) => !beyond && lit.includes(territory) && sideOf(at) >= 0)
    .sort((a, b) => distance(a.at, centre) - distance(b.at, centre));
  const room = frame.height - frame.covered;
  const named = aiming && hidden.length <= Math.min(MOST_NAMED, room / ROOM_FOR_NAMED);
  const groups = named
    ? hidden.map((badge) => [badge])
    : [0, 1, 2, 3].map((side) => hidden.filter(({ at }) => sideOf(at) === side));
  const markers = groups.flatMap((group) => {
    const at = group[0]?.at;
    if (!at) return [];
    const wide = named && berth(frame, NAMED, [at], taken, DETOUR);
    // Better without its name than on the wrong side.
    const box =
      wide && !isAstray(frame, wide, at) ? wide : berth(frame, GROUP, [at], taken, DETOUR);
    taken.push(box);
    const [x, y] = [(box.left + box.right) / 2, (box.top + box.bottom) / 2];
    const territories = group.map(({ territory }) => territory);
    const angle = group.length > 1 ? (OUTWARD[sideOf(at)] ?? 0) : Math.atan2(at[1] - y, at[0] - x);
    return { territories, named: box === wide, angle, box };
  });
  return { overview, markers };
}
