import { expect, test } from "vitest";
import { splitNames } from "./splitNames";

test.each([
  ["Rose eliminates Bo.", ["Bo", "Rose"], ["", "Rose", " eliminates ", "Bo", "."]],
  ["Bots wait for Bo", ["Bo"], ["Bots wait for ", "Bo", ""]],
  ["Ann Marie, Ann", ["Ann", "Ann Marie"], ["", "Ann Marie", ", ", "Ann", ""]],
  ["I am (a+) [🌋]", ["(a+) [🌋]"], ["I am ", "(a+) [🌋]", ""]],
  ["Påsken", ["sken"], ["Påsken"]],
  ["Your turn", [], ["Your turn"]],
])("%s is split at %j", (text, names, parts) => {
  expect(splitNames(text, names)).toEqual(parts);
});
