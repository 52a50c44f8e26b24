import { connection } from "../connection";

const REFRESH_MS = 5000;

interface Listener {
  onHidden(): void;
  /** A hidden tab has no stream, yet its title should still say when it is the player's turn. */
  refresh(): void;
}

/** Looks after a feed whose tab is out of sight, until `closing`. */
export function tendWhileHidden({ onHidden, refresh }: Listener, closing: AbortSignal): void {
  const onChange = () => document.hidden && onHidden();
  addEventListener("visibilitychange", onChange);
  const timer = setInterval(() => {
    if (document.hidden && connection.peek() === "online") refresh();
  }, REFRESH_MS);
  closing.addEventListener("abort", () => {
    clearInterval(timer);
    removeEventListener("visibilitychange", onChange);
  });
}
