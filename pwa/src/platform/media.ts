import { type Signal, signal } from "@preact/signals";

export function mediaSignal(query: string): Signal<boolean> {
  const media = globalThis.matchMedia?.(query);
  const matches = signal(media?.matches ?? false);
  media?.addEventListener("change", () => {
    matches.value = media.matches;
  });
  return matches;
}

export const reducedMotion = mediaSignal("(prefers-reduced-motion: reduce)");

/** There is room for the panels beside the map. game.css has the same bounds. */
export const wide = mediaSignal("(min-width: 1000px) and (min-height: 560px)");
