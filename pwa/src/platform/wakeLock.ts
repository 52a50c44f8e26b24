import { useEffect } from "preact/hooks";

/** Keeps the screen on, where the browser allows it. */
export function useWakeLock(wanted: boolean): void {
  useEffect(() => {
    if (!wanted || !("wakeLock" in navigator)) return;
    let held: Promise<WakeLockSentinel | undefined> | undefined;
    // The browser drops the lock whenever the page is hidden, and may refuse it to save power.
    const acquire = () => {
      if (!document.hidden) held = navigator.wakeLock.request("screen").catch(() => undefined);
    };
    acquire();
    document.addEventListener("visibilitychange", acquire);
    return () => {
      document.removeEventListener("visibilitychange", acquire);
      void held?.then((lock) => lock?.release());
    };
  }, [wanted]);
}
