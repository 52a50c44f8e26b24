import { batch, effect, type Signal, signal } from "@preact/signals";

/** The format of all that the app keeps in a browser. A later format gets new names beside these. */
export const STORAGE_FORMAT = "kamchatka.1";

/** For each stored signal of this page, how to put it back to its initial value. */
const resets = new Map<string, () => void>();

/** A signal that outlives the page and is shared between tabs, where the browser allows storage. */
export function stored<T>(name: string, initial: T): Signal<T> {
  const key = `${STORAGE_FORMAT}.${name}`;
  const read = (): T => {
    try {
      return JSON.parse(localStorage.getItem(key) ?? "null") ?? initial;
    } catch {
      return initial;
    }
  };
  let known = read();
  const value = signal(known);
  effect(() => {
    if (value.value === known) return;
    known = value.value;
    try {
      localStorage.setItem(key, JSON.stringify(known ?? null));
    } catch {
      // Storage is full or forbidden: the value still holds for this page.
    }
  });
  resets.set(name, () => {
    known = initial;
    value.value = initial;
  });
  globalThis.addEventListener?.("storage", (event) => {
    if (event.key !== key) return;
    known = read();
    value.value = known;
  });
  return value;
}

/** Removes every other name, also those whose code this page has not loaded. */
export function forgetAllBut(kept: readonly string[]): void {
  const prefix = `${STORAGE_FORMAT}.`;
  try {
    for (const key of Object.keys(localStorage)) {
      const doomed = key.startsWith(prefix) && !kept.includes(key.slice(prefix.length));
      if (doomed) localStorage.removeItem(key);
    }
  } catch {
    // Storage is forbidden, and so holds nothing.
  }
  batch(() => {
    for (const [name, reset] of resets) if (!kept.includes(name)) reset();
  });
}

/** False where site data is blocked or full, so that a reload would lose the player. */
export function storageWorks(): boolean {
  const probe = `${STORAGE_FORMAT}.probe`;
  try {
    // As long as a player's token and name.
    localStorage.setItem(probe, probe.repeat(16));
    localStorage.removeItem(probe);
    return true;
  } catch {
    return false;
  }
}
