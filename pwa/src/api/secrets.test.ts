import { expect, test } from "vitest";
import { covered, coveredMove, coverFor } from "./secrets";
import type { Game, Move } from "./types";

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

test("under fog, nothing of a seat's sight is left in a covered game or move", () => {
  const ends = { source: "secret", target: "secret", troops: 77 };
  const seats = [{ number: 1, income: 77, reserve: 77 }];
  const board = { owners: [77], troops: [77] };
  const game = {
    rules: { fog: true },
    phase: "PHASE_DEFEND",
    seats,
    battle: ends,
    ...board,
  } as unknown as Game;
  const move = {
    phase: "PHASE_ATTACK",
    seats,
    changes: [{ territory: "secret", owner: 77, troops: 77 }],
    events: [
      { turn_started: { seat: 1, troops: 77, continents: ["secret"] } },
      { cards_traded: { seat: 1, cards: ["peru"], bonus_territory: "secret" } },
      { troops_placed: { seat: 1, troops: { secret: 77 } } },
      { attack_declared: ends },
      { phase_changed: { battle: ends } },
      { dice_rolled: ends },
      { territory_conquered: ends },
      { troops_moved: ends },
    ],
  } as unknown as Move;
  const events = [{ territories_dealt: { owners: [77] } }, { position_laid: board }];
  const start = {
    ...move,
    events,
    changes: [{ territory: "peru", owner: 77, troops: 77 }],
  } as Move;
  const shown = [covered(game), ...[move, start].map(coverFor(game))];
  expect(JSON.stringify(shown)).not.toMatch(/secret|77/);
  expect(covered({ ...game, phase: "PHASE_FINISHED" })).toMatchObject(board);
});
