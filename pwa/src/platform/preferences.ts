import { computed, effect, type Signal, signal } from "@preact/signals";
import { textsLoaded } from "../i18n/catalog";
import { language } from "../i18n/language";
import { stored } from "./storage";

export type Theme = "system" | "light" | "dark";

export const sound = stored("sound", true);
export const theme = stored<Theme>("theme", "system");
export const reducedMotion = mediaSignal("(prefers-reduced-motion: reduce)");

const prefersDark = mediaSignal("(prefers-color-scheme: dark)");
const dark = computed(() =>
  theme.value === "system" ? prefersDark.value : theme.value === "dark",
);

export function mediaSignal(query: string): Signal<boolean> {
  const media = globalThis.matchMedia?.(query);
  const matches = signal(media?.matches ?? false);
  media?.addEventListener("change", () => {
    matches.value = media.matches;
  });
  return matches;
}

/** Keeps the document in the chosen theme and language. */
export function applyPreferences(): void {
  const root = document.documentElement;
  effect(() => {
    const wanted = language.value;
    const announce = () => wanted === language.peek() && root.setAttribute("lang", wanted);
    // After the catalogs have heard of the change. A text that fails to load is the screen's to tell.
    queueMicrotask(() => textsLoaded().then(announce, () => undefined));
  });
  effect(() => {
    root.dataset.theme = dark.value ? "dark" : "light";
    const paper = getComputedStyle(root).getPropertyValue("--bg");
    document.querySelector("meta[name=theme-color]")?.setAttribute("content", paper);
  });
}
