import { expect, test } from "vitest";
import type { ModeOption, Rules } from "../api/types";
import {
  fitRules,
  nearestOption,
  nearestSeats,
  shrinking,
  teamSizes,
  USUAL_RULES,
} from "./options";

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

/** `sides` is the least share for each size of team. */
function option(
  mode: ModeOption["mode"],
  seats: number,
  sides: Record<number, number>,
): ModeOption {
  const fog_setups: ModeOption["setups"] = [seats > 2 ? "SETUP_DEAL" : "SETUP_AUTOMATIC"];
  return {
    ...{ mode, seats, setups: claimed, fog_setups, short_game: mode === "MODE_CAPITALS" },
    sides: Object.entries(sides).map(([size, least]) => ({
      team_size: Number(size),
      least_win_percent: least,
    })),
  };
}
const later = [
  option("MODE_TWO_PLAYER", 2, { 0: 0 }),
  option("MODE_CLASSIC", 3, { 0: 49 }),
  option("MODE_CLASSIC", 4, { 0: 40, 2: 65 }),
  option("MODE_CLASSIC", 5, { 0: 35 }),
  option("MODE_CLASSIC", 6, { 0: 32, 2: 49, 3: 65 }),
  option("MODE_CAPITALS", 4, { 0: 0, 2: 0 }),
];
const everything: Rules = {
  ...USUAL_RULES,
  setup: "SETUP_DEAL",
  fog: true,
  team_size: 2,
  win_percent: 70,
};
const fitLater = (change: Partial<Rules>, seats: number) =>
  fitRules(
    { ...everything, ...change },
    nearestOption(later, change.mode ?? "MODE_CLASSIC", seats),
    later,
  );

test.each([3, 4, 5, 6])(
  "fog, teams and the share stay while a table passes through %i seats",
  (seats) => {
    expect(fitLater({}, seats)).toEqual(everything);
  },
);

test.each<[Partial<Rules>, number, Partial<Rules>]>([
  [{ setup: "SETUP_CLAIM" }, 4, { setup: "SETUP_DEAL", fog: true }],
  [
    { mode: "MODE_CAPITALS", short_game: true },
    4,
    { short_game: false, team_size: 2, win_percent: 0 },
  ],
  [{}, 2, { setup: "SETUP_AUTOMATIC", fog: true, team_size: 0, win_percent: 0 }],
  [{ win_percent: 50 }, 4, { win_percent: 70 }],
  [{ win_percent: 50 }, 6, { win_percent: 50 }],
])("%o with %i seats becomes %o", (change, seats, fitted) => {
  expect(fitLater(change, seats)).toMatchObject(fitted);
});

test("teams take the nearest even table, and rather add a seat than drop one", () => {
  expect([3, 4, 5].map((seats) => nearestSeats(later, "MODE_CLASSIC", seats, 2))).toEqual([
    4, 4, 6,
  ]);
});

test("a lobby gives up its teams and its share before it shrinks to two seats", () => {
  expect(shrinking(later, everything, 4)).toBeUndefined();
  expect(shrinking(later, everything, 3)?.before).toMatchObject({ team_size: 0, win_percent: 0 });
});

test("a server of release 1 offers none of them", () => {
  const old = later.map(({ fog_setups, sides, ...rest }) => rest as ModeOption);
  expect([teamSizes(later), teamSizes(old)]).toEqual([[2, 3], []]);
  expect(fitRules(everything, old[2], old)).toMatchObject({
    fog: false,
    team_size: 0,
    win_percent: 0,
  });
});
