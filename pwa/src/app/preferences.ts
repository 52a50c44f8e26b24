import { computed, effect, type Signal, signal } from "@preact/signals";
import { stored } from "../api/storage";
import { language } from "../i18n/language";

export type Theme = "system" | "light" | "dark";

export const sound = stored("sound", true);
export const theme = stored<Theme>("theme", "system");
export const reducedMotion = mediaSignal("(prefers-reduced-motion: reduce)");

const prefersDark = mediaSignal("(prefers-color-scheme: dark)");
const dark = computed(() =>
  theme.value === "system" ? prefersDark.value : theme.value === "dark",
);

function mediaSignal(query: string): Signal<boolean> {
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
    root.lang = language.value;
    root.dataset.theme = dark.value ? "dark" : "light";
    const paper = getComputedStyle(root).getPropertyValue("--bg");
    document.querySelector("meta[name=theme-color]")?.setAttribute("content", paper);
  });
}
