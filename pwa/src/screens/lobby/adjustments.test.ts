import { beforeEach, expect, test } from "vitest";
import type { Rules } from "../../api/types";
import { differences } from "../../features/rules/names";
import { textsLoaded } from "../../i18n/catalog";
import { USUAL_RULES } from "../../model/options";
import { adjustments } from "./adjustments";

beforeEach(textsLoaded);

test.each<[Partial<Rules>, Partial<Rules>, string]>([
  [{ setup: "SETUP_CLAIM" }, { fog: true }, "Under fog the setup becomes “Automatic”"],
  [{ short_game: true }, { team_size: 2 }, "Teams have no short game"],
  [{ team_size: 3 }, {}, "has no teams of 3"],
  [{ win_percent: 70 }, {}, "The shorter win is off"],
  [{ win_percent: 45 }, { win_percent: 70 }, "rises to 70%"],
])("%o giving way to %o is told", (wished, fitted, words) => {
  const told = adjustments({ ...USUAL_RULES, ...wished }, { ...USUAL_RULES, ...fitted });
  expect(told).toEqual([expect.stringContaining(words)]);
});

test("the guests are told of fog, teams and the share", () => {
  expect(
    differences(USUAL_RULES, { ...USUAL_RULES, fog: true, team_size: 2, win_percent: 70 }),
  ).toEqual([
    { rule: "Fog of war", was: "Off", now: "On" },
    { rule: "Teams", was: "None", now: "Teams of 2" },
    { rule: "Shorter win", was: "Off", now: "70% of the board" },
  ]);
});

test("rules from release 1, which lack them, have them off", () => {
  const { fog, team_size, win_percent, ...old } = USUAL_RULES;
  expect(differences(old as Rules, USUAL_RULES)).toEqual([]);
  expect(adjustments(old as Rules, USUAL_RULES)).toEqual([]);
});
