import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { board, move, position, roll } from "../../model/positions.fixture";
import { beatsOf } from "./beats";
import { Queue } from "./queue";

const { game, land } = position("peru:30", "brazil:30");

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function queueOf(attacks: number, speed = 1) {
  const told: [version: number, seen: boolean][] = [];
  const queue = new Queue({
    onBeat: ({ move }, seen) => told.push([move.version, seen]),
    speed: () => speed,
  });
  const attack = (version: number) => move([roll("brazil", "peru", 1, 1)], { version });
  queue.add(
    Array.from({ length: attacks }, (_, index) =>
      beatsOf(board, attack(index + 1), game, false),
    ).flat(),
  );
  return { queue, told };
}

function timeToPlay(queue: Queue): number {
  const start = Date.now();
  vi.runAllTimers();
  expect(queue.playing.value).toBe(false);
  return Date.now() - start;
}

test("moves that arrive together are shown one at a time, in order", () => {
  const { queue, told } = queueOf(3);
  expect(told).toEqual([[1, true]]);
  timeToPlay(queue);
  expect(told.map(([version]) => version)).toEqual([1, 2, 3]);
});

test("hurrying shortens the wait, and lasts only until the queue is empty", () => {
  const normal = timeToPlay(queueOf(10).queue);
  const { queue } = queueOf(10);
  queue.hurry();
  expect(timeToPlay(queue)).toBeLessThan(normal / 2);
  expect(queue.hurried.value).toBe(false);
});

test("twenty times the moves take less than five times as long", () => {
  expect(timeToPlay(queueOf(200).queue)).toBeLessThan(5 * timeToPlay(queueOf(10).queue));
});

test("skipping still tells of every move once", () => {
  const { queue, told } = queueOf(3);
  queue.skip();
  expect(timeToPlay(queue)).toBe(0);
  expect(told).toEqual([
    [1, true],
    [2, false],
    [3, false],
  ]);
});

test("the instant pace, and a backlog that nobody would sit through, make nobody wait", () => {
  expect(timeToPlay(queueOf(5, Number.POSITIVE_INFINITY).queue)).toBe(0);
  expect(timeToPlay(queueOf(1000).queue)).toBe(0);
});

test("the player's own blitz counts down roll by roll, within two seconds", () => {
  const blitz = move(Array.from({ length: 25 }, () => roll("peru", "brazil", 1, 1)));
  const beats = beatsOf(board, blitz, game, true);
  const defenders = beats.slice(0, -1).map(({ picture }) => picture.troops[land.index("brazil")]);
  expect(defenders).toEqual([26, 22, 18, 14, 10, 6]);
  expect(beats.reduce((sum, { ms }) => sum + ms, 0)).toBeLessThan(2000);
  expect(beats.at(-1)?.rolls).toHaveLength(25);
});
