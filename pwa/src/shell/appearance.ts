import { computed, effect } from "@preact/signals";
import { textsLoaded } from "../i18n/catalog";
import { language } from "../i18n/language";
import { mediaSignal } from "../platform/media";
import { theme } from "../platform/preferences";

const prefersDark = mediaSignal("(prefers-color-scheme: dark)");
const dark = computed(() =>
  theme.value === "system" ? prefersDark.value : theme.value === "dark",
);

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
