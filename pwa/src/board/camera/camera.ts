import { batch, signal } from "@preact/signals";
import type { Point } from "../../api/drawings/drawing";
import { reducedMotion } from "../../platform/media";
import {
  clamp,
  confine,
  enclosing,
  type Frame,
  fillScale,
  middle,
  playsWhole,
  reveal,
  toDrawing,
  toScreen,
  type View,
  worldScale,
  wraps,
  zoom,
} from "./view";

export type Fit = "fill" | "world";

const KEYS = ["x", "y", "scale", "stretch"] as const;
const GLIDE_MS = 380;
/** How long the camera stays where the user put it. */
const HANDS_OFF_MS = 4000;
/** How long the camera must rest before the map is drawn afresh for its view. */
const SETTLE_MS = 110;
/** A sheet that grows or shrinks by a line should not make the map breathe. */
const REFIT_RATIO = 1.1;

/**
 * Moves the stage by a transform alone, so that a pan or a pinch costs no rendering.
 * The map is drawn at `drawnScale`, which catches up once a zoom has come to rest.
 */
export class Camera {
  readonly drawnScale = signal(0);
  readonly drawnStretch = signal(1);
  readonly wraps = signal(false);
  /** Where the world's two ends meet in view: -1 left of the middle, 1 right of it, or 0. */
  readonly seam = signal(0);
  /** Where the camera rests, or will once its glide is over. */
  readonly rest = signal<{ view: View; frame: Frame } | undefined>(undefined);
  readonly showsWorld = signal(false);
  /** False where the frame has the world's shape, and the two fits are one. */
  readonly canFill = signal(false);
  view: View = { x: 0, y: 0, scale: 1, stretch: 1 };
  /** Where the copy of the map that is under the frame's middle begins, in pixels. */
  left = 0;
  private goal = this.view;
  private frame: Frame | undefined;
  private interest: readonly Point[] = [];
  private handledAt = Number.NEGATIVE_INFINITY;
  private animation = 0;
  /** While the map is pinned: the frame that it will get afterwards. */
  private pinned: Frame | undefined;
  /** The cover has gone, and the map has yet to take its room. */
  private uncovered = false;
  private settling: ReturnType<typeof setTimeout> | undefined;

  /** It is kept through changes of the frame, until the user zooms. */
  private fit: Fit | "points" | undefined;

  constructor(
    private readonly start: Fit | undefined,
    private readonly paint: () => void,
  ) {
    this.fit = start;
  }

  setFrame(frame: Frame): void {
    if (this.pinned) {
      this.pinned = frame;
      return;
    }
    const earlier = this.frame;
    this.frame = frame;
    this.uncovered = false;
    this.canFill.value = fillScale(frame) > worldScale(frame);
    if (this.fit === "points") {
      this.jump(enclosing(frame, this.interest));
      this.settle();
      return;
    }
    if (!earlier) {
      if (playsWhole(frame)) this.fit = "world";
      const scale = this.fit === "world" ? worldScale(frame) : fillScale(frame);
      const x = middle(frame)[0] - (frame.drawing.width * scale) / 2;
      this.jump(reveal(confine({ x, y: 0, scale }, frame), frame, this.interest));
      this.settle();
      return;
    }
    let { scale } = this.goal;
    const ratio = fillScale(frame) / scale;
    const refit =
      !this.canFill.value ||
      frame.covered !== earlier.covered ||
      Math.max(ratio, 1 / ratio) > REFIT_RATIO;
    if (this.fit === "world") scale = worldScale(frame);
    else if (this.fit === "fill" && refit) scale = fillScale(frame);
    const view = zoom(this.goal, frame, scale, middle(earlier));
    this.glide(this.isHandled() ? view : reveal(view, frame, this.interest));
  }

  /**
   * The map makes room for a cover at once. When the cover goes, the map stays until there is
   * something new to follow, since the tap that removed it may be repeated.
   */
  cover(covered: number): void {
    if (this.pinned) this.pinned = { ...this.pinned, covered };
    if (!this.frame || this.pinned) return;
    if (covered > this.frame.covered) this.setFrame({ ...this.frame, covered });
    this.uncovered = covered === 0 && this.frame.covered > 0;
  }

  follow(points: readonly Point[], insist: boolean): void {
    this.interest = points;
    if (this.fit === "points") {
      this.fit = this.start;
      if (this.frame) this.setFrame(this.uncovered ? { ...this.frame, covered: 0 } : this.frame);
    }
    if (!this.frame || this.pinned || points.length === 0 || (this.isHandled() && !insist)) return;
    if (this.uncovered) this.setFrame({ ...this.frame, covered: 0 });
    this.glide(reveal(this.goal, this.frame, points));
  }

  /** Zooms to the points, and keeps them in view until there is something else to follow. */
  enclose(points: readonly Point[]): void {
    this.interest = points;
    this.fit = "points";
    if (this.frame && !this.pinned) this.glide(enclosing(this.frame, points));
  }

  /** Keeps the map still under a finger that draws on it, even if the frame changes meanwhile. */
  pin(): void {
    this.jump(this.view);
    this.pinned ??= this.frame && this.uncovered ? { ...this.frame, covered: 0 } : this.frame;
  }

  unpin(): void {
    const frame = this.pinned;
    this.pinned = undefined;
    if (frame) this.setFrame(frame);
  }

  /** The point of the drawing that is at this point of the frame. */
  pointAt(at: Point): Point {
    return this.frame ? toDrawing(this.view, this.frame, at) : at;
  }

  /** Shows the whole world, or from there goes back in. */
  toggleWorld(): void {
    if (!this.frame) return;
    this.fit = this.showsWorld.value ? "fill" : "world";
    const scale = this.fit === "fill" ? fillScale(this.frame) : worldScale(this.frame);
    const view = zoom(this.goal, this.frame, scale, middle(this.frame));
    this.glide(reveal(view, this.frame, this.interest));
  }

  /** Follows fingers or a wheel: zooms by `factor` round `pivot`, then shifts. */
  drag([dx, dy]: Point, factor = 1, pivot: Point = [0, 0]): void {
    if (!this.frame) return;
    this.handle(factor);
    const { frame } = this;
    const { x, y, scale } = zoom(this.view, frame, this.view.scale * factor, pivot);
    this.jump(confine({ x: x + dx, y: y + dy, scale }, frame));
  }

  /** Like `drag`, but in a glide: for a fling, a double tap or a key. */
  nudge([dx, dy]: Point, factor = 1, pivot?: Point): void {
    if (!this.frame) return;
    this.handle(factor);
    const wanted = this.goal.scale * factor;
    const { x, y, scale } = zoom(this.goal, this.frame, wanted, pivot ?? middle(this.frame));
    // Half a turn of the world or more would be taken for a way round its back.
    const most = (this.frame.drawing.width * scale) / 3;
    this.glide(confine({ x: x + clamp(dx, -most, most), y: y + dy, scale }, this.frame));
  }

  /** Goes closer, or from close up back out. */
  stepIn(pivot: Point): void {
    if (!this.frame) return;
    const fill = fillScale(this.frame);
    this.nudge([0, 0], this.goal.scale < fill * 3 ? 2.2 : fill / this.goal.scale, pivot);
  }

  dispose(): void {
    cancelAnimationFrame(this.animation);
    clearTimeout(this.settling);
  }

  private handle(factor: number): void {
    this.handledAt = performance.now();
    if (factor !== 1) this.fit = undefined;
  }

  private isHandled(): boolean {
    return performance.now() - this.handledAt < HANDS_OFF_MS;
  }

  private aim(goal: View): void {
    cancelAnimationFrame(this.animation);
    this.goal = goal;
    if (this.frame) this.showsWorld.value = goal.scale < worldScale(this.frame) * 1.02;
  }

  private jump(goal: View): void {
    this.aim(goal);
    this.show(goal);
  }

  private glide(goal: View): void {
    const from = this.view;
    const there = KEYS.every((key) => Math.abs(from[key] - goal[key]) < 1e-6);
    if (there && this.rest.peek()?.view === this.goal && this.rest.peek()?.frame === this.frame)
      return;
    if (this.frame) this.rest.value = { view: goal, frame: this.frame };
    if (there || reducedMotion.value) {
      this.jump(goal);
      return;
    }
    this.aim(goal);
    const start = performance.now();
    const step = () => {
      const left = (1 - Math.min(1, (performance.now() - start) / GLIDE_MS)) ** 3;
      const between = (key: keyof View) => goal[key] + (from[key] - goal[key]) * left;
      this.show({
        x: between("x"),
        y: between("y"),
        scale: between("scale"),
        stretch: between("stretch"),
      });
      if (left > 0) this.animation = requestAnimationFrame(step);
    };
    this.animation = requestAnimationFrame(step);
  }

  private show(view: View): void {
    const { frame } = this;
    if (!frame) return;
    clearTimeout(this.settling);
    this.settling = setTimeout(() => this.settle(), SETTLE_MS);
    this.view = view;
    const half = frame.drawing.width / 2;
    this.left = toScreen(view, frame, [half, 0])[0] - half * view.scale;
    const right = this.left + 2 * half * view.scale;
    this.seam.value = !wraps(view, frame)
      ? 0
      : this.left > 1
        ? -1
        : right < frame.width - 1
          ? 1
          : 0;
    this.paint();
  }

  private settle(): void {
    const { view, goal, frame } = this;
    if (!frame) return;
    batch(() => {
      this.drawnScale.value = view.scale;
      this.drawnStretch.value = view.stretch;
      this.wraps.value = wraps(view, frame);
      if (this.rest.peek()?.view !== goal) this.rest.value = { view: goal, frame };
    });
  }
}
