import { expect, test } from "vitest";
import type { GameSummary } from "../../../api/types";
import { groupGames } from "./grouping";
import { withGuessedWaits } from "./waits";

const seats = ["me", "you"].map((player_id, i) => ({
  number: i + 1,
  player_id,
  kind: "SEAT_KIND_PLAYER",
}));

function grouped(games: Record<string, Partial<GameSummary>>) {
  const usual = {
    seats,
    phase: "PHASE_ATTACK",
    waiting_for: [1],
    winners: [],
    host_player_id: "you",
  };
  const summaries = Object.entries(games)
    .map(([id, game]) => ({ ...usual, ...game, id }) as GameSummary)
    .map((game) => (game.waits ? game : withGuessedWaits(game)));
  const groups = Object.entries(groupGames(summaries, "me"));
  return Object.fromEntries(groups.map(([name, games]) => [name, games.map((game) => game.id)]));
}

test("games that wait for me go by their deadlines", () => {
  const { due } = grouped({
    none: {},
    later: { deadline: "2030-01-02T00:00:00Z" },
    sooner: { deadline: "2030-01-01T00:00:00Z" },
  });
  expect(due).toEqual(["sooner", "later", "none"]);
});

test("a summary of release 1, which has no waits, is in the group that it was in then", () => {
  expect(
    grouped({
      toStart: { phase: "PHASE_LOBBY", host_player_id: "me" },
      theirs: { waiting_for: [2] },
      paused: { paused: true },
      over: { phase: "PHASE_FINISHED", winners: [2] },
      calledOff: { phase: "PHASE_FINISHED" },
      imported: { phase: "PHASE_FINISHED", winners: [1], imported: true },
    }),
  ).toEqual({
    due: ["toStart"],
    taken: [],
    running: ["theirs", "paused"],
    finished: ["over"],
    watched: ["imported"],
  });
});

test("a game waits for me if its waits say so, whoever is in turn", () => {
  const waits = [{ reason: "WAIT_REASON_END_VOTE" as const, player_id: "me", seat: 1 }];
  const { due, running } = grouped({ vote: { waiting_for: [2], waits }, standIn: { waits: [] } });
  expect([due, running]).toEqual([["vote"], ["standIn"]]);
});
