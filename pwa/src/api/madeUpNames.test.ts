import { expect, test, vi } from "vitest";
import { isMadeUp, madeUpName } from "./madeUpNames";

test.each([
  ["en", "Captain Puffin"],
  ["nb", "Kaptein Lunde"],
  ["pl", "Kapitan Maskonur"],
])("a name made up in %s is of that language, and is known again", (lang, name) => {
  vi.stubGlobal("document", { documentElement: { lang } });
  vi.spyOn(Math, "random").mockReturnValue(0);
  expect(madeUpName()).toBe(name);
  expect([isMadeUp(name), isMadeUp("Captain Ada")]).toEqual([true, false]);
});
