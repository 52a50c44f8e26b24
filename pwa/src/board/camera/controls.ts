import type { Drawing, Point } from "../../api/drawings/drawing";
import type { Camera } from "./camera";
import { Gestures } from "./gestures";
import { pick } from "./picking";
import { badgeNear, startTrace, type Tracer } from "./tracing";

export interface Handlers {
  lit?: readonly string[];
  selected?: string;
  /** null is the open sea. */
  onTap?: (territory: string | null) => void;
  /** A long press, or a right click. */
  onHold?: (territory: string) => void;
  tracer?: Tracer;
}

const HOLD_MS = 480;
const KEYS: Record<string, [shift: Point, factor: number]> = {
  ArrowLeft: [[120, 0], 1],
  ArrowRight: [[-120, 0], 1],
  ArrowUp: [[0, 120], 1],
  ArrowDown: [[0, -120], 1],
  "+": [[0, 0], 1.5],
  "=": [[0, 0], 1.5],
  "-": [[0, 0], 1 / 1.5],
};

/** Wires fingers, mouse and keys to the camera and the latest handlers. Returns how to undo it. */
export function attachControls(
  surface: HTMLElement,
  camera: Camera,
  handlers: () => Handlers & { drawing: Drawing },
): () => void {
  const legal = () => {
    const { lit = [], selected } = handlers();
    return selected ? [...lit, selected] : lit;
  };
  const territoryAt = (at: Point) =>
    pick(handlers().drawing, camera.pointAt(at), camera.view.scale, legal());
  const gestures = new Gestures({
    isMove: (at) => legal().includes(territoryAt(at) ?? ""),
    tap: (at) => handlers().onTap?.(territoryAt(at)),
    doubleTap: (at) => camera.stepIn(at),
    drag: (shift, factor, pivot) => camera.drag(shift, factor, pivot),
    fling: (shift) => camera.nudge(shift),
    trace: (from) => {
      const { tracer, drawing } = handlers();
      const badgeAt = (at: Point) => badgeNear(drawing, camera.pointAt(at), camera.view);
      const trace = tracer && startTrace(tracer, from, badgeAt, territoryAt);
      if (!trace) return undefined;
      camera.pin();
      return {
        move: trace.move,
        end(at) {
          trace.end(at);
          camera.unpin();
        },
      };
    },
  });
  const hold = (at: Point | undefined) => {
    const territory = at && territoryAt(at);
    if (territory) handlers().onHold?.(territory);
  };

  // Measured once for each gesture, since measuring in mid-drag would force a layout.
  let corner = { x: 0, y: 0 };
  const locate = (event: MouseEvent): Point => [event.clientX - corner.x, event.clientY - corner.y];
  let holding: ReturnType<typeof setTimeout> | undefined;
  const listening = new AbortController();
  const on = <Type extends keyof HTMLElementEventMap>(
    type: Type,
    listener: (event: HTMLElementEventMap[Type]) => void,
  ) => surface.addEventListener(type, listener, { signal: listening.signal, passive: false });

  on("pointerdown", (event) => {
    corner = surface.getBoundingClientRect();
    if (event.button === 2) hold(locate(event));
    if (event.button !== 0) return;
    surface.setPointerCapture(event.pointerId);
    gestures.down(event.pointerId, locate(event));
    clearTimeout(holding);
    if (handlers().onHold) holding = setTimeout(() => hold(gestures.hold()), HOLD_MS);
  });
  on("pointermove", (event) => gestures.move(event.pointerId, locate(event), event.timeStamp));
  on("pointerup", (event) => gestures.up(event.pointerId, event.timeStamp));
  on("pointercancel", (event) => gestures.cancel(event.pointerId));
  on("contextmenu", (event) => event.preventDefault());
  // The click that follows a touch would land on whatever the tap has just put under the finger.
  on("touchend", (event) => event.cancelable && event.preventDefault());
  on("wheel", (event) => {
    event.preventDefault();
    corner = surface.getBoundingClientRect();
    const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30;
    // A touchpad reports its pinch as a wheel with Ctrl held, in much smaller steps.
    const factor = 2 ** ((-event.deltaY * pixels) / (event.ctrlKey ? 80 : 400));
    camera.drag([-event.deltaX * pixels, 0], factor, locate(event));
  });
  on("keydown", (event) => {
    const action = KEYS[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey || !(action || event.key === "0")) return;
    // After a click on the map the arrows still belong to the screen, as in a replay.
    if (event.key.startsWith("Arrow") && !event.shiftKey) return;
    event.preventDefault();
    event.stopPropagation();
    if (action) camera.nudge(...action);
    else camera.toggleWorld();
  });

  return () => {
    listening.abort();
    clearTimeout(holding);
  };
}
