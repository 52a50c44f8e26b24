import { effect, type Signal, signal } from "@preact/signals";

/** The format of all that the app keeps in a browser. A later format gets new names beside these. */
export const STORAGE_FORMAT = "kamchatka.1";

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
  globalThis.addEventListener?.("storage", (event) => {
    if (event.key !== key) return;
    known = read();
    value.value = known;
  });
  return value;
}
