import { useEffect } from "preact/hooks";
import { keyOf } from "../../platform/keys";
import type { Playhead } from "./playhead";

const ACTIONS: Record<string, (playhead: Playhead) => void> = {
  ArrowLeft: (playhead) => playhead.step(-1, "move"),
  ArrowRight: (playhead) => playhead.step(1, "move"),
  ArrowUp: (playhead) => playhead.step(-1, "turn"),
  ArrowDown: (playhead) => playhead.step(1, "turn"),
  PageUp: (playhead) => playhead.step(-1, "round"),
  PageDown: (playhead) => playhead.step(1, "round"),
  Home: (playhead) => playhead.seek(playhead.timeline.value.start),
  End: (playhead) => playhead.seek(playhead.timeline.value.last),
  " ": (playhead) => playhead.toggle(),
  "<": (playhead) => playhead.changeSpeed(-1),
  ">": (playhead) => playhead.changeSpeed(1),
};

/** Whether the element with the focus has its own use for the key. */
function isTaken({ key, target }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  // Tapping the list of sights leaves the focus there, where V is the way to the next.
  if (key.toLowerCase() === "v" && target.closest(".replay-sight")) return false;
  if (target.closest("dialog, select, input:not([type=range])")) return true;
  if (key === " ") return !!target.closest("button, summary");
  // These scroll a pane.
  return target.matches(".replay-pane") && /^(ArrowUp|ArrowDown|Page.+|Home|End)$/.test(key);
}

export function useKeys(playhead: Playhead, nextSight?: () => void): void {
  useEffect(() => {
    const listener = (event: KeyboardEvent) => {
      const key = keyOf(event);
      const action = key.toLowerCase() === "v" ? nextSight : ACTIONS[key];
      if (!action || event.ctrlKey || event.metaKey || event.altKey || isTaken(event)) return;
      event.preventDefault();
      action(playhead);
    };
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  }, [playhead, nextSight]);
}
