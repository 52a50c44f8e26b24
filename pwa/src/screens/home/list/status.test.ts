import { beforeEach, expect, test } from "vitest";
import type { GameSummary } from "../../../api/types";
import { textsLoaded } from "../../../i18n/catalog";
import { seat } from "../../../model/positions.fixture";
import { statusLines } from "./status";

beforeEach(textsLoaded);

const seats = [1, 2, 3].map((number) => seat(number, { player_id: `p${number}` }));

/** Each wait is a reason and a seat, as in "MOVE:2". The viewer has seat 1. */
function lines(waiting: string, more: Partial<GameSummary> = {}) {
  const waits = [...waiting.matchAll(/(\w+):(\d)/g)].map(([, reason, number]) => ({
    reason: `WAIT_REASON_${reason}`,
    player_id: `p${number}`,
    seat: Number(number),
  }));
  const game = { phase: "PHASE_ATTACK", seats, waiting_for: [3], waits, ...more };
  return statusLines(game as GameSummary, "p1");
}

test.each([
  ["END_VOTE:1 MOVE:1", ["Your turn", "Vote: end with this round?"]],
  ["MOVE:2 AWAY_VOTE:1", ["Vote: let a bot stand in?", "Waiting for Bo"]],
  ["MOVE:2 END_VOTE:2 END_VOTE:3", ["Waiting for Bo", "Yet to agree to end: Bo and Cy"]],
  ["ACCEPT:2 ACCEPT:3", ["Waiting for Bo and Cy to say yes"]],
  ["START:1", ["Ready for you to start"]],
  ["START:2", ["Waiting for the host to start"]],
  ["RESUME:1", ["Paused until you resume"]],
  ["COME_BACK:1 COME_BACK:2", ["Everyone is away. Come back to play on"]],
  ["FROM_A_LATER_SERVER:1", ["The table needs you"]],
  ["", ["Waiting for Cy"]],
])("home says what the table waits for: %s", (waiting, said) => {
  expect(lines(waiting)).toEqual(said);
});

test("a game that I resigned waits for nobody that matters to me", () => {
  const resigned = [seat(1, { player_id: "p1", resigned: true }), ...seats.slice(1)];
  expect(lines("MOVE:2", { seats: resigned })).toEqual(["You resigned"]);
});

test("a vote shows from the moment that it opens", () => {
  const open_time = "2030-01-01T00:00:00Z";
  const offer = { action: "TABLE_ACTION_VOTE_AWAY", player_ids: ["p1"], seats: [2], open_time };
  const waits = [{ reason: "WAIT_REASON_MOVE", player_id: "p2", seat: 2 }];
  const game = { phase: "PHASE_ATTACK", seats, waits, timed_offers: [offer] } as GameSummary;
  const at = (ms: number) => statusLines(game, "p1", Date.parse(open_time) + ms);
  expect(at(-1)).toEqual(["Waiting for Bo"]);
  expect(at(0)).toEqual(["Waiting for Bo", "You may vote for a stand-in for Bo"]);
});

test.each([
  [{ phase: "PHASE_FINISHED", winners: [1, 3] }, "Your team won"],
  [{ phase: "PHASE_FINISHED", winners: [2] }, "Team B won: Bo"],
  [{}, "You are out, and your team plays on"],
] as [Partial<GameSummary>, string][])("an eliminated ally, with %o: %s", (more, line) => {
  const allies = seats.map((each, i) => ({ ...each, team: (i % 2) + 1, eliminated: i === 0 }));
  expect(lines("", { seats: allies, ...more })).toEqual([line]);
});
