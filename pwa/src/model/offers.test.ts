import { expect, test } from "vitest";
import type { Offer } from "../api/types";
import { isOffered, withAbsentHost } from "./offers";

const NOON = "2030-01-01T12:00:00Z";
const noon = Date.parse(NOON);
const offers: Offer[] = [
  { action: "TABLE_ACTION_RESUME", player_ids: ["ada"], seats: [] },
  { action: "TABLE_ACTION_RESUME", player_ids: ["bo"], seats: [], open_time: NOON },
  { action: "TABLE_ACTION_OPEN_SEAT", player_ids: ["ada"], seats: [2] },
];

test("an action is open to each player from the time of that player's offer", () => {
  const resuming = (now: number) =>
    ["ada", "bo", "cy"].filter((player) =>
      isOffered(offers, { player, action: "TABLE_ACTION_RESUME" }, now),
    );
  expect(resuming(noon - 1)).toEqual(["ada"]);
  expect(resuming(noon)).toEqual(["ada", "bo"]);
});

test("an action is open only for the seats that its offer names", () => {
  const wish = { player: "ada", action: "TABLE_ACTION_OPEN_SEAT" } as const;
  expect([1, 2, 3].filter((seat) => isOffered(offers, { ...wish, seat }, noon))).toEqual([2]);
});

test("an action with no offer is open to nobody", () => {
  expect(isOffered(offers, { player: "ada", action: "TABLE_ACTION_PAUSE" }, noon)).toBe(false);
});

test("a guest's offer opens at the sooner of its own time and the absent host's", () => {
  const [soon, late] = ["2030-01-01T00:00:00Z", "2030-01-02T00:00:00Z"];
  const opens = (open_time?: string, start_time?: string) =>
    withAbsentHost([{ open_time } as Offer], { seats: [], spectators: 0, start_time })[0]
      ?.open_time;
  expect([opens(late, soon), opens(soon, late), opens(late)]).toEqual([soon, soon, late]);
  expect(opens(undefined, soon)).toBeUndefined();
});
