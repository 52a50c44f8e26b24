import { isolated } from "./bidi";

/** A text with {placeholders}, or one for each plural form of its {count}. */
export type Phrase = string | Partial<Record<Intl.LDMLPluralRule, string>>;
export type Values = Record<string, string | number>;

const pluralRules: Record<string, Intl.PluralRules> = {};

export function fill(phrase: Phrase, language: string, values: Values = {}): string {
  let text = phrase;
  if (typeof text !== "string") {
    pluralRules[language] ??= new Intl.PluralRules(language);
    text = text[pluralRules[language].select(Number(values.count))] ?? text.other ?? "";
  }
  return text.replace(/\{(\w+)\}/g, (_, name: string) => isolated(String(values[name] ?? "")));
}
