import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { board, move, position, roll, seat } from "../../model/positions.fixture";
import { reducedMotion } from "../../platform/media";
import { beatsOf } from "./beats";
import { isPressed } from "./pressed";
import { Queue } from "./queue";

const { game, land } = position("peru:30", "brazil:30");

beforeEach(() => void vi.useFakeTimers());
afterEach(() => {
  vi.useRealTimers();
  reducedMotion.value = false;
});

function queueOf(attacks: number, speed = 1) {
  const told: [version: number, seen: boolean][] = [];
  const queue = new Queue({
    onBeat: ({ move }, seen) => told.push([move.version, seen]),
    speed: () => speed,
    pressed: () => false,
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

const blitz = move(Array.from({ length: 25 }, () => roll("peru", "brazil", 1, 1)));

test("the player's own blitz counts down roll by roll, within a second", () => {
  const beats = beatsOf(board, blitz, game, true);
  const defenders = beats.slice(0, -1).map(({ picture }) => picture.troops[land.index("brazil")]);
  expect(defenders).toEqual([24, 18, 12, 6]);
  expect(beats.reduce((sum, { ms }) => sum + ms, 0)).toBeLessThan(1000);
  expect(beats.at(-1)?.rolls).toHaveLength(25);
});

test("with reduced motion a blitz shows its end at once", () => {
  reducedMotion.value = true;
  expect(beatsOf(board, blitz, game, true)).toMatchObject([{ final: true, ms: 0 }]);
});

test("a skipped blitz leaves its last dice on show", () => {
  const { queue } = queueOf(0);
  queue.add(beatsOf(board, blitz, game, true));
  queue.skip();
  expect([queue.playing.value, queue.beat.value?.rolls.length]).toEqual([false, 25]);
});

test("the player's next move cuts its last battle short, and both are told", () => {
  const { queue, told } = queueOf(0);
  queue.add(beatsOf(board, blitz, game, true));
  queue.add(beatsOf(board, move([], { version: 12 }), game, true));
  expect(queue.playing.value).toBe(false);
  expect(told.slice(-2).map(([version]) => version)).toEqual([11, 12]);
});

test("a battle's dice stay through the occupation that follows, and no longer", () => {
  const { queue } = queueOf(0);
  const steps = [game, { ...game, phase: "PHASE_OCCUPY" } as const, game];
  const shown = steps.map((before, index) => {
    queue.add(beatsOf(board, index ? move([]) : blitz, before, true));
    vi.runAllTimers();
    return queue.battle.value?.rolls.length;
  });
  expect(shown).toEqual([25, 25, undefined]);
});

/** Plays bots' turns of so many battles each, whose moves arrive 5 ms apart. Gives the time taken. */
function watch(turns: number, battles: number, { speed = 1, clocked = false } = {}) {
  let [told, pressed] = [0, false];
  const queue = new Queue({ onBeat: () => told++, speed: () => speed, pressed: () => pressed });
  const turn = [
    ...Array(battles).fill(move([roll("brazil", "peru", 1, 1)])),
    move([{ turn_started: {} }]),
  ];
  const moves = Array(turns).fill(turn).flat();
  const start = Date.now();
  for (const [index, each] of moves.entries()) {
    vi.advanceTimersByTime(5);
    pressed = clocked && index === moves.length - 1;
    queue.add(beatsOf(board, each, game, false));
  }
  const behind = timeToPlay(queue);
  expect(told).toBe(moves.length);
  return { total: Date.now() - start, behind };
}

test.each([3, 10, 80])("three bots with %i battles each take 4 to 5 s to watch", (battles) => {
  const { total } = watch(3, battles);
  expect(total).toBeGreaterThan(4000);
  expect(total).toBeLessThan(5000);
});

test("the slow and the fast pace stretch and shorten that", () => {
  expect(watch(3, 10, { speed: 1 / 3 }).total).toBeGreaterThan(12_000);
  expect(watch(3, 10, { speed: 2.5 }).total).toBeLessThan(2000);
});

test.each([1, 1 / 3])(
  "at the pace %f, five bots are over within 2 s of a clock's start",
  (speed) => {
    expect(watch(5, 20, { speed, clocked: true }).behind).toBeLessThan(1600);
  },
);

test("under a clock, the time that a move took to arrive counts as time behind", () => {
  const queue = new Queue({ onBeat() {}, speed: () => 1, pressed: () => true });
  const late = { ...blitz, time: new Date(Date.now() - 1000).toISOString() };
  queue.add(
    Array(5)
      .fill(beatsOf(board, late, game, false))
      .flat(),
  );
  expect(timeToPlay(queue)).toBeLessThanOrEqual(400);
});

test("only the running clock of a person who is there presses", () => {
  const timed = { ...game, deadline: "2030-01-01T00:00:00Z" };
  const games = [
    timed,
    game,
    { ...timed, paused: true },
    { ...timed, seats: [seat(1, { away: true })] },
    { ...timed, seats: [seat(1, { kind: "SEAT_KIND_BOT" })] },
  ];
  expect(games.map(isPressed)).toEqual([true, false, false, false, false]);
});

test("moves that are asked for again play even at the instant pace, and under a clock", () => {
  const queue = new Queue({ onBeat() {}, speed: () => Infinity, pressed: () => true });
  queue.add(
    Array(5)
      .fill(beatsOf(board, blitz, game, false))
      .flat(),
    1 / 3,
  );
  expect(timeToPlay(queue)).toBe(3500);
});
