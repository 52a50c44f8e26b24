import { signal } from "@preact/signals";
import { expect, test, vi } from "vitest";
import type { Move } from "../../api/types";
import { board } from "../../model/positions.fixture";
import { Playhead } from "./playhead";
import { Sight } from "./sight";

/** Two moves of lobby, then turns of three moves and rounds of two turns. Peru counts the moves. */
function log(length: number): Move[] {
  return Array.from({ length }, (_, index) => {
    const version = index + 1;
    const starts = version % 3 === 0;
    return {
      version,
      round: Math.ceil(Math.floor(version / 3) / 2),
      events: starts ? [version === 3 ? { game_started: {} } : { turn_started: {} }] : [],
      changes: [{ territory: "peru", owner: 1, troops: version }],
      seats: [] as Move["seats"],
    } as Move;
  });
}

function walk(playhead: Playhead, ...steps: Parameters<Playhead["step"]>[]): number[] {
  return steps.map((step) => {
    playhead.step(...step);
    return playhead.version.value;
  });
}

test("it opens where the game started, or at the linked move as far as there is one", () => {
  const moves = signal(log(20));
  const opened = [undefined, 7, -4, 99].map(
    (move) => new Playhead(board, moves, move).version.value,
  );
  expect(opened).toEqual([3, 7, 1, 20]);
});

test("it steps by move, turn and round, and stops at both ends", () => {
  const playhead = new Playhead(board, signal(log(20)), 7);
  const forward = walk(playhead, [1, "move"], [1, "turn"], [1, "round"], [1, "round"], [1, "move"]);
  expect(forward).toEqual([8, 9, 15, 20, 20]);
  const back = walk(
    playhead,
    [-1, "turn"],
    [-1, "round"],
    [-1, "round"],
    [-1, "round"],
    [-1, "turn"],
  );
  expect(back).toEqual([18, 15, 9, 3, 3]);
});

test("it plays at the chosen speed, and stops at the end", () => {
  vi.useFakeTimers();
  const playhead = new Playhead(board, signal(log(20)));
  playhead.changeSpeed(1);
  playhead.toggle();
  vi.advanceTimersByTime(2000);
  expect(playhead.version.value).toBe(8);
  vi.runAllTimers();
  expect([playhead.version.value, playhead.playing.value]).toEqual([20, false]);
  vi.useRealTimers();
});

test("new moves of a live game extend the timeline, and moves read afresh replace it", () => {
  const whole = log(20_000);
  const moves = signal(whole.slice(0, 10));
  const playhead = new Playhead(board, moves, 5);
  const before = playhead.picture.value;
  moves.value = whole;
  expect(playhead.picture.value).toBe(before);
  expect(Math.max(...playhead.timeline.value.at(19_999).troops)).toBe(19_999);
  moves.value = log(20_000);
  expect(playhead.picture.value).not.toBe(before);
});

test("a step of a whole round or turn speaks of the one that it shows, not of the next", () => {
  const playhead = new Playhead(board, signal(log(20)), 9);
  playhead.step(1, "round");
  expect([playhead.picture.value.round, playhead.subject.value.round]).toEqual([3, 2]);
  playhead.step(1, "turn");
  expect([playhead.version.value, playhead.subject.value.version]).toEqual([18, 15]);
  playhead.step(-1, "move");
  expect(playhead.subject.value.version).toBe(17);
});

test("it ends with the move that ended the game, whatever rematches followed", () => {
  const moves = log(20).map((move) =>
    move.version < 18 ? move : { ...move, phase: "PHASE_FINISHED" },
  );
  expect(new Playhead(board, signal(moves as Move[]), 20).version.value).toBe(18);
});

test("the last sight that was asked for is shown, at the same move, and a failed one is not", async () => {
  const playhead = new Playhead(board, signal(log(9)), 5);
  const reads = new Map<number, (moves: Move[]) => void>();
  const sight = new Sight(
    playhead,
    (seat) => () =>
      seat === 3
        ? Promise.reject(new Error("offline"))
        : new Promise((give) => reads.set(seat, give)),
  );
  const fogged = log(9).map((move) => ({ ...move, changes: [] }));
  const most = () => Math.max(...playhead.picture.value.troops);
  const asked = [sight.choose(1), sight.choose(2)];
  reads.get(2)?.(fogged);
  reads.get(1)?.(log(9));
  await Promise.all(asked);
  expect([sight.shown.value, playhead.version.value, most()]).toEqual([2, 5, 0]);
  await expect(sight.choose(3)).rejects.toThrow("offline");
  expect(sight.wanted.value).toBe(2);
  await sight.choose(0);
  expect(most()).toBe(5);
});
