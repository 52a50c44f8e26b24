import { expect, test } from "vitest";
import { coveredMove } from "./secrets";
import type { Move } from "./types";

test("a covered move keeps what the table saw, and no secret", () => {
  const mission = { continents: { continents: ["secret"] } };
  const move = {
    round: 0,
    command: { choose_capital: { territory: "secret" } },
    server_command: { secret: {} },
    seats: [{ number: 1, cards: ["secret"], mission, capital: "secret" }],
    events: [
      { mission_dealt: { seat: 1, mission } },
      { card_drawn: { seat: 1, card: "secret" } },
      { capital_chosen: { seat: 1, territory: "secret" } },
      { holdings_given: { seat: 1, card_count: 1, cards: ["secret"], mission } },
      { seat_eliminated: { seat: 2, by_seat: 1, card_count: 1, cards: ["secret"] } },
      { cards_traded: { seat: 1, cards: ["peru"] } },
    ],
  } as unknown as Move;
  const shown = coveredMove(move);
  expect(JSON.stringify(shown)).not.toContain("secret");
  expect(shown.events).toHaveLength(5);
  expect(shown.events.at(-1)).toEqual(move.events.at(-1));
});
