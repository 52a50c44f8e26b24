import { refreshPlayer } from "../api/identity";
import { path } from "../platform/router";

const ASK_MS = 30_000;
/** These screens have a stream, which ends when the device is signed out. */
const STREAMING = /^\/(g\/[^/]+)?$/;

/** Keeps up with what another device does to this one's player: a new name, or a sign-out. */
export function followPlayer(): void {
  // A table screen sends no token, whoever is signed in.
  const ask = () => document.hidden || path.peek().endsWith("/table") || refreshPlayer();
  void ask();
  addEventListener("focus", ask);
  document.addEventListener("visibilitychange", ask);
  setInterval(() => STREAMING.test(path.peek()) || ask(), ASK_MS);
}
