import { expect, test } from "vitest";
import type { Move } from "../api/types";
import { move } from "./positions.fixture";
import { agreedRules, limitAfter } from "./rules";

const by = (player_id: string, more = {}) => ({ player_id, seat: 0, ...more }) as Partial<Move>;
const created = move(
  [{ game_created: { rules: { turn_seconds: 1, round_limit: 9 } } }],
  by("host"),
);
const clock = (turn_seconds: number) =>
  move([{ rules_changed: { rules: { turn_seconds, round_limit: 9 } } }], by("host"));
const joined = move([{ seats_changed: {} }], by("guest"));
const accepted = move([{ seats_changed: {} }], by("guest", { table_command: { accept: {} } }));
const played = (actor: string) => move([], by("guest", { seat: 2, actor }));

test.each([
  ["those that it sat down to", "guest", [clock(2), joined, clock(3), clock(4)], 2],
  ["the old game's, after yes to a rematch", "guest", [clock(2), accepted], 1],
  ["those that it has played by", "guest", [joined, clock(2), played("ACTOR_PLAYER")], 2],
  ["not those that its stand-in played by", "guest", [joined, clock(2), played("ACTOR_BOT")], 1],
  ["those that it set", "host", [joined, clock(2)], 2],
])("a player has agreed to %s", (_, player, moves, seconds) => {
  expect(agreedRules([created, ...moves], player)?.turn_seconds).toBe(seconds);
});

test("a last round that was announced is the limit from then on", () => {
  expect(limitAfter([created])).toBe(9);
  expect(limitAfter([created, move([{ last_round_announced: { round: 4 } }])])).toBe(4);
});
