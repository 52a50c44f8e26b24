import { useEffect } from "preact/hooks";
import { keyOf } from "../../platform/keys";
import type { GameSession } from "./session";

/** Shortcuts, and a focus that follows the turn from one control to the next. */
export function useKeyboard(session: GameSession): void {
  useEffect(() => {
    let keysInUse = false;
    const onKey = (event: KeyboardEvent) => {
      keysInUse = true;
      const typing =
        event.target instanceof Element &&
        event.target.matches("input[type=text], select, dialog, dialog *");
      if (typing || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
      if (event.key === "Escape") return session.letGo();
      if (keyOf(event).length !== 1) return;
      const key = CSS.escape(keyOf(event).toUpperCase());
      if (key === "T") find(".picker [tabindex='0']")?.focus();
      else find(`.game [aria-keyshortcuts="${key}"]`)?.click();
    };
    const onPointer = () => {
      keysInUse = false;
    };
    // A control that goes away takes the focus with it, and nothing tells of that.
    const observer = new MutationObserver(() => {
      const focused = document.activeElement;
      if (keysInUse && (focused === document.body || focused?.matches(":disabled")))
        nextControl(session)?.focus();
    });
    observer.observe(document.body, {
      subtree: true,
      childList: true,
      attributeFilter: ["disabled"],
    });
    addEventListener("keydown", onKey);
    addEventListener("pointerdown", onPointer);
    return () => {
      observer.disconnect();
      removeEventListener("keydown", onKey);
      removeEventListener("pointerdown", onPointer);
    };
  }, [session]);
}

function find(selector: string): HTMLElement | null {
  return document.querySelector(selector);
}

function nextControl(session: GameSession): HTMLElement | null {
  const step = session.step.peek();
  const { target, onward } = session.draft.peek();
  // One target is most often all. Who has added a second is likely to add a third.
  const choosing = (step === "attack" || step === "fortify") && (!target || onward);
  const picker = find(".picker [tabindex='0']");
  return (
    find(".cover button, .ending .curtain-card") ??
    (choosing ? picker : null) ??
    find(".dock .button-primary:not(:disabled)") ??
    picker ??
    (step === "wait" ? null : find(".dock button:not(:disabled)"))
  );
}
