import { expect, test } from "vitest";
import type { Game } from "../api/types";
import { handoverOf } from "./handover";
import { position, seat } from "./positions.fixture";

const mine = [seat(1), seat(2)];
function handover(state: Partial<Game>, seats = mine, holder = state.viewer_seat ?? 1) {
  return handoverOf(position("", "", { has_secrets: true, ...state }).game, seats, holder);
}

test("the next local seat's turn is covered until its player has the phone", () => {
  expect(handover({ turn_seat: 2, waiting_for: [2] })).toEqual({ cover: mine[1] });
  expect(handover({ turn_seat: 2, waiting_for: [2], viewer_seat: 2 })).toBeUndefined();
});

test("nobody's secrets show during a remote seat's turn", () => {
  expect(handover({ turn_seat: 3, waiting_for: [3] })).toEqual({ view: 0 });
});

test("an attacker keeps the phone while a remote defender is asked", () => {
  expect(handover({ phase: "PHASE_DEFEND", waiting_for: [3] })).toBeUndefined();
});

test("there is no cover while the server says that there is nothing to hide", () => {
  expect(handover({ turn_seat: 2, waiting_for: [2], has_secrets: false })).toEqual({ view: 2 });
});

test("a seat that was shown while there was nothing to hide is covered once there is", () => {
  expect(handover({ has_secrets: false }, mine, 0)).toBeUndefined();
  expect(handover({}, mine, 0)).toEqual({ cover: mine[0] });
});

test("the last local seat in the game gets the cover once, and then keeps the phone", () => {
  const left = [seat(1, { resigned: true }), seat(2)];
  expect(handover({ turn_seat: 3, waiting_for: [3] }, left)).toEqual({ cover: left[1] });
  expect(handover({ turn_seat: 3, waiting_for: [3], viewer_seat: 2 }, left)).toBeUndefined();
});

test("a seat that steps away leaves nothing on show while a bot plays its turn", () => {
  expect(handover({}, [seat(1, { away: true }), seat(2)])).toEqual({ view: 0 });
});

test("at the end the phone is in nobody's hand", () => {
  expect(handover({ phase: "PHASE_FINISHED", waiting_for: [] })).toEqual({ view: 0 });
});
