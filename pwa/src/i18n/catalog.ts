import { effect, signal } from "@preact/signals";
import { type Language, language } from "./language";
import { fill, type Phrase, type Values } from "./phrase";

type Phrases = Record<string, Phrase>;

const loading = new Set<Promise<void>>();

/**
 * One feature's texts. `files` is the `import.meta.glob` of its text/ folder; only the current
 * language is fetched, and a component that has used a text is redrawn when the language changes.
 */
export function catalog<English extends Phrases>(files: Record<string, () => Promise<unknown>>) {
  const loaded = signal<{ language: Language; phrases: Phrases }>({ language: "en", phrases: {} });
  effect(() => {
    const wanted = language.value;
    const file = Object.entries(files).find(([path]) => path.endsWith(`/${wanted}.json`));
    if (!file) return;
    const load = file[1]().then((phrases) => {
      if (wanted === language.value)
        loaded.value = { language: wanted, phrases: phrases as Phrases };
      loading.delete(load);
    });
    loading.add(load);
  });
  return (key: keyof English & string, values?: Values): string =>
    fill(loaded.value.phrases[key] ?? "", loaded.value.language, values);
}

/** Resolves once every catalog imported so far has its texts. */
export async function textsLoaded(): Promise<void> {
  await Promise.all(loading);
}
