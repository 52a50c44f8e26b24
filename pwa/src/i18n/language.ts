import { computed } from "@preact/signals";
import { stored } from "../platform/storage";

/** Each language under its own name. */
export const LANGUAGES = { en: "English", nb: "Norsk bokmål", pl: "Polski" } as const;
export type Language = keyof typeof LANGUAGES;

export const chosenLanguage = stored<Language | undefined>("language", undefined);

export const language = computed(() =>
  closestLanguage([chosenLanguage.value ?? "", ...(globalThis.navigator?.languages ?? [])]),
);

export function closestLanguage(tags: readonly string[]): Language {
  const bases = tags.map((tag) =>
    tag
      .toLowerCase()
      .replace(/-.*/, "")
      .replace(/^n[on]$/, "nb"),
  );
  return bases.find((base): base is Language => Object.hasOwn(LANGUAGES, base)) ?? "en";
}
