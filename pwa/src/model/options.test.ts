import { expect, test } from "vitest";
import { fitRules, USUAL_RULES } from "./options";

const wished = {
  ...USUAL_RULES,
  mode: "MODE_CAPITALS",
  setup: "SETUP_CLAIM",
  short_game: true,
} as const;

test("rules that suit the table stay as they are", () => {
  expect(fitRules(wished, 4)).toEqual(wished);
});

test("three play Capitals in full", () => {
  expect(fitRules(wished, 3)).toEqual({ ...wished, short_game: false });
});

test("two play Two-player, which is dealt, and a third makes it Classic", () => {
  const forTwo = fitRules(wished, 2);
  expect(forTwo).toMatchObject({ mode: "MODE_TWO_PLAYER", setup: "SETUP_DEAL", short_game: false });
  expect(fitRules(forTwo, 3).mode).toBe("MODE_CLASSIC");
});
