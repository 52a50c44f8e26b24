import { effect } from "@preact/signals";
import { credentials } from "../../api/credentials";
import { path } from "../../platform/router";
import { lendToken, refreshBadge } from "./badge";

/** Counts again whenever the player looks away. Home follows its own list. */
export function keepBadgeCurrent(): void {
  const lend = () => {
    // Only a push wakes the worker.
    const pushed = globalThis.Notification?.permission === "granted";
    const token = credentials.value?.token;
    lendToken(pushed ? token : undefined).catch(() => undefined);
  };
  const onLeaving = () => {
    lend();
    if (path.peek() !== "/") void refreshBadge(credentials.peek()?.token);
  };
  effect(lend);
  addEventListener("blur", onLeaving);
  document.addEventListener("visibilitychange", () => document.hidden && onLeaving());
}
