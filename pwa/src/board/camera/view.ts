import type { Drawing, Point } from "../../api/drawings/drawing";
import { roomOf } from "../geometry";

/** A point p of the drawing is on the screen at (p.x * scale + x, p.y * scale * stretch + y). */
export interface View {
  x: number;
  y: number;
  scale: number;
  stretch: number;
}

/** The board's element, in pixels. */
export interface Frame {
  width: number;
  height: number;
  /** How much of its top lies under something else. The map is fitted to the rest. */
  covered: number;
  drawing: Drawing;
}

const CLOSEST = 2.4;
/** Closer than this the stage would outgrow what a browser can draw. */
const CLOSEST_EVER = 12;
/** Pixels between two badges that a finger can tell apart. */
const FINGER = 48;
/** A long, thin board would fill the frame with a territory or two. */
const CLOSEST_FILL = 1.1;
/** With more territories, a board starts with a whole finger between its badges. */
const LARGE_BOARD = 60;
/** With fewer, there is little to gain by cropping it. */
const SMALL_BOARD = 30;
/** If filling the frame would gain less than this, it is better to see the whole world. */
const WORTH_CROPPING = 1.3;
/** Pixels kept between a badge in focus and the frame's edge. */
const MARGIN = 56;
/** Zoomed out on an upright screen, the map keeps this share of the height by being stretched. */
const HEIGHT_KEPT = 0.88;
const MOST_STRETCH = 1.9;
/** How far the world may turn for each pixel that it is wider than the frame. */
const TURN = 4;

/** The scale at which the map is as high as what is left under the cover, or half of the frame. */
function heightScale({ height, covered, drawing }: Frame): number {
  return Math.max(height - covered, height / 2) / drawing.height;
}

export function worldScale(frame: Frame): number {
  return Math.min(frame.width / frame.drawing.width, heightScale(frame));
}

export function fillScale(frame: Frame): number {
  const { drawing } = frame;
  const cover = Math.max(frame.width / drawing.width, heightScale(frame));
  // A smaller board is brought closer only where it is cropped anyway.
  const cropped = cover > worldScale(frame) * WORTH_CROPPING;
  const gap = drawing.territories.length > LARGE_BOARD ? FINGER : cropped ? 0.8 * FINGER : 0;
  const least = gap / roomOf(drawing).usual;
  const fill = Math.min(Math.max(cover, least), CLOSEST_FILL);
  return fill > worldScale(frame) * WORTH_CROPPING ? fill : worldScale(frame);
}

/** Close enough that a finger can tell even the most crowded badges apart. */
export function closestScale(frame: Frame): number {
  const parted = Math.min(FINGER / roomOf(frame.drawing).least, CLOSEST_EVER);
  return Math.max(CLOSEST, 2 * fillScale(frame), parted);
}

/** Whether a game is best played with the whole board in view. */
export function playsWhole(frame: Frame): boolean {
  const { drawing } = frame;
  const room = roomOf(drawing).usual * worldScale(frame);
  return drawing.territories.length < SMALL_BOARD && room >= 0.6 * FINGER;
}

export function clamp(value: number, low: number, high: number): number {
  return Math.min(high, Math.max(low, value));
}

export function middle(frame: Frame): Point {
  return [frame.width / 2, frame.height / 2];
}

/** The multiple of `period` that is nearest to `length`. */
function turns(length: number, period: number): number {
  return period && Math.round(length / period) * period;
}

/** After how many pixels the map repeats, or 0 if it does not. */
function periodOf({ drawing }: Frame, scale: number): number {
  return drawing.gates.length > 0 ? drawing.width * scale : 0;
}

/** Whether the map goes on past its sides. It does not while its whole width is in view. */
export function wraps(view: View, frame: Frame): boolean {
  return periodOf(frame, view.scale) > frame.width + 1;
}

/** Of the point's copies on a map that wraps, the one nearest to the middle of the frame. */
export function toScreen(view: View, frame: Frame, [x, y]: Point): Point {
  const left = x * view.scale + view.x;
  return [
    left - turns(left - frame.width / 2, periodOf(frame, view.scale)),
    y * view.scale * view.stretch + view.y,
  ];
}

export function toDrawing(view: View, frame: Frame, [x, y]: Point): Point {
  const { width } = frame.drawing;
  const along = (x - view.x) / view.scale;
  return [
    along - turns(along - width / 2, periodOf(frame, 1)),
    (y - view.y) / view.scale / view.stretch,
  ];
}

function stretchOf(frame: Frame, scale: number): number {
  const wanted = (HEIGHT_KEPT * Math.min(heightScale(frame), CLOSEST_FILL)) / scale;
  return fillScale(frame) > worldScale(frame) ? clamp(wanted, 1, MOST_STRETCH) : 1;
}

/**
 * The nearest view in which the map covers the frame, or is centred where it is too small to.
 * A world that wraps turns freely, but eases back to its usual middle as it is zoomed out.
 */
export function confine({ x, y, scale }: Omit<View, "stretch">, frame: Frame): View {
  const stretch = stretchOf(frame, scale);
  const period = periodOf(frame, scale);
  const excess = frame.drawing.width * scale - frame.width;
  const centred = turns(x + excess / 2, period) - excess / 2;
  const slack = Math.max(0, excess) * (period ? TURN : 0.5);
  const spare = frame.height - frame.covered - frame.drawing.height * scale * stretch;
  return {
    x: clamp(x, centred - slack, centred + slack),
    y: frame.covered + clamp(y - frame.covered, Math.min(spare, spare / 2), Math.max(0, spare / 2)),
    scale,
    stretch,
  };
}

/** Zooms as far as is allowed towards `wanted`, and keeps what is under `pivot` there. */
export function zoom(view: View, frame: Frame, wanted: number, pivot: Point): View {
  const scale = clamp(wanted, worldScale(frame), closestScale(frame));
  const factor = scale / view.scale;
  const x = pivot[0] + (view.x - pivot[0]) * factor;
  const y = pivot[1] + ((view.y - pivot[1]) * factor * stretchOf(frame, scale)) / view.stretch;
  return confine({ x, y, scale }, frame);
}

/** Pans as little as it takes to show the most points. Of two that do not fit, the first wins. */
export function reveal(view: View, frame: Frame, points: readonly Point[]): View {
  const xs = points.map(([x]) => x * view.scale);
  const x = bestOffset(view.x, xs, 0, frame.width, periodOf(frame, view.scale));
  // Only those that are now within the frame's width have a say in its height.
  const ys = points
    .filter(
      (at) => Math.abs(toScreen({ ...view, x }, frame, at)[0] - frame.width / 2) < frame.width / 2,
    )
    .map(([, y]) => y * view.scale * view.stretch);
  const y = bestOffset(view.y, ys, frame.covered, frame.height - frame.covered);
  return confine({ x, y, scale: view.scale }, frame);
}

/** The closest view that has all the points, with some of their surroundings. */
export function enclosing(frame: Frame, points: readonly Point[]): View {
  const { width, height, covered } = frame;
  const isInside = ([x, y]: Point, margin: number) =>
    Math.min(x, width - x, y - covered, height - y) > margin;
  const [x, y] = centreOf(frame, points);
  const centred = (scale: number): View => {
    const stretch = stretchOf(frame, scale);
    return {
      x: width / 2 - x * scale,
      y: (height + covered) / 2 - y * scale * stretch,
      scale,
      stretch,
    };
  };
  const room = Math.max(1.25 * FINGER, Math.min(width, height) / 7);
  const closest = points.length > 0 ? room / roomOf(frame.drawing).usual : 0;
  for (let scale = Math.min(closest, CLOSEST); scale > worldScale(frame); scale *= 0.94) {
    const view = centred(scale);
    // The margin is measured before the map is confined: a badge at its edge could never have one.
    const fits = (at: Point) =>
      isInside(toScreen(view, frame, at), FINGER * 0.7) &&
      isInside(toScreen(confine(view, frame), frame, at), 0);
    if (points.every(fits)) return confine(view, frame);
  }
  return confine(centred(worldScale(frame)), frame);
}

/** The middle of the points' box, which may lie across the seam of a map that wraps. */
function centreOf(frame: Frame, points: readonly Point[]): Point {
  const xs = points.map(([x]) => x).sort((a, b) => a - b);
  const ys = points.map(([, y]) => y);
  let [left = 0, right = 0] = [xs[0], xs.at(-1)];
  const period = periodOf(frame, 1);
  for (const [index, x] of xs.entries()) {
    const round = (xs[index - 1] ?? Number.POSITIVE_INFINITY) + period;
    if (period && round - x < right - left) [left, right] = [x, round];
  }
  return [(left + right) / 2, ys.length > 0 ? (Math.min(...ys) + Math.max(...ys)) / 2 : 0];
}

function bestOffset(
  offset: number,
  places: number[],
  start: number,
  length: number,
  period = 0,
): number {
  const centre = start + length / 2;
  const reach = length / 2 - Math.min(MARGIN, length / 5);
  const shortest = (way: number) => way - turns(way, period);
  const merit = (shift: number) =>
    places.reduce(
      (sum, place, index) =>
        Math.abs(shortest(place + offset + shift - centre)) < reach + 1
          ? sum + (index ? 1 : 1.5)
          : sum,
      -Math.abs(shift) / 1e5,
    );
  const shifts = places.flatMap((place) =>
    [-reach, reach].map((side) => shortest(centre + side - place - offset)),
  );
  return offset + shifts.reduce((best, shift) => (merit(shift) > merit(best) ? shift : best), 0);
}
