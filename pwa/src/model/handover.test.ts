import { expect, test } from "vitest";
import type { Game } from "../api/types";
import { handoverOf } from "./handover";
import { position, seat } from "./positions.fixture";

const mine = [seat(1), seat(2)];
const handover = (state: Partial<Game>, seats = mine) =>
  handoverOf(position("", "", { has_secrets: true, ...state }).game, seats);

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

test("the last local seat in the game needs no cover", () => {
  expect(
    handover({ turn_seat: 2, waiting_for: [2] }, [seat(1, { eliminated: true }), seat(2)]),
  ).toEqual({ view: 2 });
});
