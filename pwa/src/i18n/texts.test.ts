import { describe, expect, test } from "vitest";
import contract from "../api/types.ts?raw";
import { list } from "./format";
import { closestLanguage, LANGUAGES } from "./language";
import { fill, type Phrase } from "./phrase";
import shared from "./text/en.json";

type Phrases = Record<string, Phrase>;

const files = import.meta.glob<Phrases>("/src/**/text/*.json", { eager: true, import: "default" });
const folders = [...new Set(Object.keys(files).map((path) => path.replace(/\/\w+\.json$/, "")))];
const cases = folders.flatMap((folder) =>
  Object.keys(LANGUAGES).map((language) => ({
    folder,
    language,
    english: files[`${folder}/en.json`] ?? {},
    phrases: files[`${folder}/${language}.json`] ?? {},
  })),
);

const forms = (phrase: Phrase = "") =>
  typeof phrase === "string" ? [phrase] : Object.values(phrase);
const placeholders = (phrase?: Phrase) =>
  [
    ...new Set(
      forms(phrase)
        .join()
        .match(/\{\w+\}/g),
    ),
  ].sort();

function enumValues(name: string): string[] {
  const union = contract.match(new RegExp(`export type ${name} =([^;]+);`))?.[1] ?? "";
  return (union.match(/\w+/g) ?? []).filter((value) => !value.endsWith("UNSPECIFIED"));
}

describe.each(cases)("$folder in $language", ({ language, english, phrases }) => {
  test("has every text that English has, and no other", () => {
    expect(Object.keys(phrases).sort()).toEqual(Object.keys(english).sort());
    expect(Object.keys(phrases).filter((key) => forms(phrases[key]).includes(""))).toEqual([]);
  });

  test("uses the placeholders that English does", () => {
    for (const key of Object.keys(phrases)) {
      expect(placeholders(phrases[key]), key).toEqual(placeholders(english[key]));
    }
  });

  test("has each plural form of the language", () => {
    const needed = new Intl.PluralRules(language).resolvedOptions().pluralCategories.sort();
    for (const [key, phrase] of Object.entries(phrases)) {
      if (typeof phrase !== "string") expect(Object.keys(phrase).sort(), key).toEqual(needed);
    }
  });
});

test.each([
  ["Reason", "refusal"],
  ["Mode", "mode"],
  ["Mode", "goal"],
  ["Color", "color"],
])("every %s of the contract has its %s text", (name, prefix) => {
  const values = enumValues(name);
  expect(values.length).toBeGreaterThan(3);
  expect(values.filter((value) => !(`${prefix}.${value}` in shared))).toEqual([]);
});

test("Polish counts in its three forms", () => {
  const troops = { one: "{count} oddział", few: "{count} oddziały", many: "{count} oddziałów" };
  const said = [1, 3, 5, 12, 22].map((count) => fill(troops, "pl", { count }));
  expect(said).toEqual(["1 oddział", "3 oddziały", "5 oddziałów", "12 oddziałów", "22 oddziały"]);
});

test("a name that looks like a placeholder or a pattern stays as it is", () => {
  expect(fill("{name} has {count}", "en", { name: "{count} $&", count: 2 })).toBe(
    "{count} $& has 2",
  );
});

test("a name that runs from right to left is isolated, alone and in a list", () => {
  const [sara, omar] = ["שרה", "عمر"];
  expect(fill("{name}: {count} troops", "en", { name: sara, count: 3 })).toBe(
    `\u2068${sara}\u2069: 3 troops`,
  );
  expect(fill("{names} win", "en", { names: list([sara, omar, "Bo"]) })).toBe(
    `\u2068${sara}\u2069, \u2068${omar}\u2069 and Bo win`,
  );
});

test("Polish has other words for leaving a table than for stepping away from it", () => {
  const lobby = files["/src/screens/lobby/text/pl.json"] ?? {};
  const stepAway = files["/src/screens/game/text/pl.json"]?.["menu.stepAway"];
  expect(stepAway).toBeTruthy();
  expect(Object.values(lobby)).not.toContain(stepAway);
});

test("the browser's first known language is taken, and any Norwegian reads Bokmål", () => {
  expect(closestLanguage(["de-DE", "PL-pl", "en"])).toBe("pl");
  expect(closestLanguage(["nn-NO"])).toBe("nb");
  expect(closestLanguage(["no"])).toBe("nb");
  expect(closestLanguage(["fr"])).toBe("en");
});
