import { credentials } from "../../api/credentials";
import { path } from "../../platform/router";
import { refreshBadge } from "./badge";

/** Counts again whenever the player looks away. Home follows its own list. */
export function keepBadgeCurrent(): void {
  const onLeaving = () => {
    if (path.peek() !== "/") void refreshBadge(credentials.peek()?.token);
  };
  addEventListener("blur", onLeaving);
  document.addEventListener("visibilitychange", () => document.hidden && onLeaving());
}
