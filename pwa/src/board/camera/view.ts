import type { Drawing, Point } from "../../api/drawings/drawing";

/** A point p of the drawing is on the screen at p * scale + (x, y). */
export interface View {
  x: number;
  y: number;
  scale: number;
}

/** The board's element, in pixels. */
export interface Frame {
  width: number;
  height: number;
  /** How much of its top lies under something else. The map can be pulled down that far. */
  covered: number;
  /** The size of what it shows, in the drawing's units. */
  drawing: Pick<Drawing, "width" | "height">;
}

const CLOSEST = 2.4;
/** If filling the frame would gain less than this, it is better to see the whole world. */
const WORTH_CROPPING = 1.3;
/** Pixels kept between a badge in focus and the frame's edge. */
const MARGIN = 56;

export function worldScale(frame: Frame): number {
  return Math.min(frame.width / frame.drawing.width, frame.height / frame.drawing.height);
}

export function fillScale(frame: Frame): number {
  const cover = Math.max(frame.width / frame.drawing.width, frame.height / frame.drawing.height);
  return cover > worldScale(frame) * WORTH_CROPPING ? cover : worldScale(frame);
}

export function clamp(value: number, low: number, high: number): number {
  return Math.min(high, Math.max(low, value));
}

export function middle(frame: Frame): Point {
  return [frame.width / 2, frame.height / 2];
}

export function toDrawing(view: View, [x, y]: Point): Point {
  return [(x - view.x) / view.scale, (y - view.y) / view.scale];
}

/** The nearest view in which the map covers the frame, or is centred where it is too small to. */
export function confine({ x, y, scale }: View, frame: Frame): View {
  const along = (offset: number, covered: number, spare: number) =>
    clamp(offset, Math.min(spare, spare / 2), Math.max(covered, spare / 2));
  return {
    x: along(x, 0, frame.width - frame.drawing.width * scale),
    y: along(y, frame.covered, frame.height - frame.drawing.height * scale),
    scale,
  };
}

/** Zooms as far as is allowed towards `wanted`, and keeps what is under `pivot` there. */
export function zoom(view: View, frame: Frame, wanted: number, pivot: Point): View {
  const scale = clamp(wanted, worldScale(frame), Math.max(CLOSEST, 2 * fillScale(frame)));
  const [x, y] = toDrawing(view, pivot);
  return confine({ x: pivot[0] - x * scale, y: pivot[1] - y * scale, scale }, frame);
}

/** Pans as little as it takes to show the most points. Of two that do not fit, the first wins. */
export function reveal(view: View, frame: Frame, points: readonly Point[]): View {
  const xs = points.map(([x]) => x * view.scale);
  const ys = points.map(([, y]) => y * view.scale);
  const x = bestOffset(view.x, xs, 0, frame.width);
  const y = bestOffset(view.y, ys, frame.covered, frame.height - frame.covered);
  return confine({ x, y, scale: view.scale }, frame);
}

function bestOffset(offset: number, places: number[], start: number, length: number): number {
  const margin = Math.min(MARGIN, length / 5);
  const [low, high] = [start + margin, start + length - margin];
  const merit = (candidate: number) =>
    places.reduce(
      (sum, place, index) =>
        place + candidate > low - 1 && place + candidate < high + 1 ? sum + (index ? 1 : 1.5) : sum,
      -Math.abs(candidate - offset) / 1e5,
    );
  return places
    .flatMap((place) => [low - place, high - place])
    .reduce((best, candidate) => (merit(candidate) > merit(best) ? candidate : best), offset);
}
