import type { Point } from "../../api/drawings/drawing";
import { distance } from "../geometry";
import type { Trace } from "./tracing";

export interface GestureListener {
  /** Returns whether the tap was a move in the game. Two such taps are two moves, and no zoom. */
  isMove(at: Point): boolean;
  tap(at: Point): void;
  doubleTap(at: Point): void;
  drag(shift: Point, factor: number, pivot: Point): void;
  /** The finger left while moving, and would have gone this much further. */
  fling(shift: Point): void;
  /** Takes over a drag that starts here, if it is not one that moves the map. */
  trace?(from: Point): Trace | undefined;
}

/** A finger that strays less than this is still tapping. */
const SLOP = 9;
const DOUBLE_TAP_MS = 320;
const DOUBLE_TAP_REACH = 36;
/** A fling is judged by this last part of the drag. */
const FLING_WINDOW_MS = 90;
const COAST_MS = 130;

interface Sample {
  at: Point;
  time: number;
}

/** Tells taps, double taps, drags, flings and pinches apart. It needs no DOM. */
export class Gestures {
  private readonly fingers = new Map<number, Point>();
  private tapping = false;
  private trail: Sample[] = [];
  private trace: Trace | undefined;
  private lastTap: Sample | undefined;

  constructor(private readonly listener: GestureListener) {}

  down(finger: number, at: Point): void {
    this.endTrace();
    this.fingers.set(finger, at);
    this.tapping = this.fingers.size === 1;
    this.trail = [];
  }

  move(finger: number, at: Point, time: number): void {
    const from = this.fingers.get(finger);
    if (!from || (this.tapping && distance(from, at) < SLOP)) return;
    if (this.tapping) this.trace = this.listener.trace?.(from);
    this.tapping = false;
    this.fingers.set(finger, at);
    this.trace?.move(at);
    if (this.trace) return;
    const other = [...this.fingers].find(([id]) => id !== finger)?.[1];
    const [dx, dy] = [at[0] - from[0], at[1] - from[1]];
    if (other) {
      const factor = Math.max(1, distance(at, other)) / Math.max(1, distance(from, other));
      const pivot: Point = [(from[0] + other[0]) / 2, (from[1] + other[1]) / 2];
      this.listener.drag([dx / 2, dy / 2], factor, pivot);
    } else {
      this.trail.push({ at, time });
      this.listener.drag([dx, dy], 1, at);
    }
  }

  up(finger: number, time: number): void {
    const at = this.fingers.get(finger);
    if (!at) return;
    this.endTrace(at);
    const since = this.trail.find((sample) => time - sample.time < FLING_WINDOW_MS);
    if (this.tapping) this.tap({ at, time });
    else if (since && time > since.time) {
      const coast = COAST_MS / (time - since.time);
      this.listener.fling([(at[0] - since.at[0]) * coast, (at[1] - since.at[1]) * coast]);
    }
    this.cancel(finger);
  }

  cancel(finger: number): void {
    this.endTrace();
    this.fingers.delete(finger);
    this.tapping = false;
    this.trail = [];
  }

  /** Turns a tap in progress into a long press, and returns where it is. */
  hold(): Point | undefined {
    const [at] = this.tapping ? this.fingers.values() : [];
    if (at) this.tapping = false;
    return at;
  }

  private endTrace(at?: Point): void {
    this.trace?.end(at);
    this.trace = undefined;
  }

  private tap({ at, time }: Sample): void {
    const last = this.lastTap;
    const again =
      last && time - last.time < DOUBLE_TAP_MS && distance(last.at, at) < DOUBLE_TAP_REACH;
    const isMove = this.listener.isMove(at);
    this.lastTap = isMove || again ? undefined : { at, time };
    if (again && !isMove) this.listener.doubleTap(at);
    else this.listener.tap(at);
  }
}
