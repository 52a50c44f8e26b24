import { expect, test } from "vitest";
import type { ModeOption, Rules } from "../api/types";
import { fitRules, nearestOption, nearestSeats, shrinking, USUAL_RULES } from "./options";

const claimed: ModeOption["setups"] = ["SETUP_CLAIM", "SETUP_DEAL"];
const plain = { fog_setups: [], sides: [] };
const modes: ModeOption[] = [
  { mode: "MODE_TWO_PLAYER", seats: 2, setups: ["SETUP_DEAL"], short_game: false, ...plain },
  { mode: "MODE_CLASSIC", seats: 3, setups: claimed, short_game: false, ...plain },
  { mode: "MODE_CAPITALS", seats: 3, setups: claimed, short_game: false, ...plain },
  { mode: "MODE_CAPITALS", seats: 4, setups: claimed, short_game: true, ...plain },
];
const wished: Rules = {
  ...USUAL_RULES,
  mode: "MODE_CAPITALS",
  setup: "SETUP_CLAIM",
  short_game: true,
};
const fit = (rules: Rules, seats: number) =>
  fitRules(rules, nearestOption(modes, rules.mode, seats));

test("rules that suit the table stay as they are", () => {
  expect(fit(wished, 4)).toEqual(wished);
});

test("an option that the server does not list for so many seats is dropped", () => {
  expect(fit(wished, 3)).toEqual({ ...wished, short_game: false });
});

test("a mode or a setup that is not listed gives way to the first that is", () => {
  const forTwo = fit(wished, 2);
  expect(forTwo).toMatchObject({ mode: "MODE_TWO_PLAYER", setup: "SETUP_DEAL", short_game: false });
  expect(fit(forTwo, 3).mode).toBe("MODE_CLASSIC");
});

test("a seat that the rules need can go by way of other rules", () => {
  expect(shrinking(modes, fit(wished, 3), 3)).toMatchObject({
    before: { mode: "MODE_CLASSIC", setup: "SETUP_DEAL" },
    after: { mode: "MODE_TWO_PLAYER" },
  });
  expect(shrinking(modes, wished, 4)).toMatchObject({
    before: { mode: "MODE_CAPITALS", short_game: false },
    keepsMode: true,
  });
  expect(shrinking(modes, USUAL_RULES, 3)).toBeUndefined();
  expect(shrinking(modes, fit(wished, 2), 2)).toBeUndefined();
});

test("a mode adds or removes as few seats as it can", () => {
  expect([2, 4, 6].map((seats) => nearestSeats(modes, "MODE_CAPITALS", seats))).toEqual([3, 4, 4]);
});
