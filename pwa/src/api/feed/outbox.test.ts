import { afterEach, beforeEach, expect, test, vi } from "vitest";
import type { Move, Player, PlayRequest } from "../types";

const FORTIFY = { fortify: { source: "peru", target: "brazil", troops: 2 } };
const storage: Record<string, string> = {};
let sent: PlayRequest[];
let answer: (request: PlayRequest) => Response | Promise<Response>;

const never = () => new Promise<Response>(() => {});
const play = ({ expected_version = 0 }: PlayRequest) =>
  Response.json({ move: { version: expected_version + 1 }, game: {} });

/** A new page, which has only what the last one stored. */
async function load(shared = false) {
  vi.resetModules();
  const { Outbox } = await import("./outbox");
  return new Outbox({ id: "G", shared: () => shared, take: async () => {} });
}

beforeEach(() => {
  vi.useFakeTimers();
  [sent, answer] = [[], never];
  for (const key of Object.keys(storage)) delete storage[key];
  const methods = {
    getItem: (key: string) => storage[key] ?? null,
    setItem: (key: string, value: string) => (storage[key] = value),
    removeItem: (key: string) => delete storage[key],
  };
  vi.stubGlobal("localStorage", Object.setPrototypeOf(storage, methods));
  vi.stubGlobal("fetch", async (_: string, { body }: RequestInit) => {
    sent.push(JSON.parse(String(body)));
    return answer(JSON.parse(String(body)));
  });
});

afterEach(() => vi.clearAllTimers());

test("after a reload a move is sent again as the same request, and then what follows it", async () => {
  void (await load()).send({ end_attack: {} }, 1, 7, FORTIFY);
  answer = play;
  const outbox = await load();
  const counts: number[] = [];
  const moves = outbox.resume();
  outbox.waiting.subscribe(({ length }) => counts.push(length));
  expect(await Promise.all(moves)).toEqual([{ version: 9 }]);
  expect(sent[1]).toEqual(sent[0]);
  expect(sent[2]).toMatchObject({ command: FORTIFY, seat: 1, expected_version: 8 });
  expect(counts.indexOf(0)).toBe(counts.length - 1);
  expect((await load()).resume()).toEqual([]);
});

test("a move that is refused after a reload says why, once", async () => {
  void (await load()).send({ end_turn: {} }, 1, 7);
  answer = () => Response.json({ reason: "STALE_VERSION" }, { status: 409 });
  await expect((await load()).resume()[0]).rejects.toMatchObject({ reason: "STALE_VERSION" });
  expect((await load()).resume()).toEqual([]);
});

test.each([
  ["a secret of a shared phone", { choose_capital: { territory: "peru" } }, true],
  ["a resignation", { resign: {} }, false],
])("%s is not stored, and the next page learns that it was not", async (_, command, shared) => {
  void (await load(shared)).send(command, 1, 7);
  expect(JSON.stringify(storage)).not.toMatch(/peru|resign/);
  expect((await load()).resume()).toEqual([undefined]);
  expect(sent).toHaveLength(1);
  expect((await load()).resume()).toEqual([]);
});

test("a screen that is opened again shows the move that is still on its way", async () => {
  void (await load()).send({ resign: {} }, 1);
  const { Outbox } = await import("./outbox");
  const again = new Outbox({ id: "G", shared: () => false, take: async () => {} });
  expect(again.resume()).toEqual([]);
  expect([again.waiting.value.length, sent.length]).toEqual([1, 1]);
});

test("only its own move on the stream ends the wait", async () => {
  const outbox = await load();
  void outbox.send({ end_turn: {} }, 1, 7);
  outbox.notice([{ seat: 1, command: { step_away: {} } }, { seat: 2 }] as Move[]);
  expect(outbox.waiting.value).toHaveLength(1);
  outbox.notice([{ seat: 1, command: { end_turn: {} } }] as Move[]);
  expect(outbox.waiting.value).toEqual([]);
});

test("signing out leaves no move behind, and nothing follows one that was on its way", async () => {
  const outbox = await load();
  const { become } = await import("../credentials");
  become({ player: { id: "us" } as Player, token: "us" });
  answer = play;
  const move = outbox.send({ end_attack: {} }, 1, 7, FORTIFY);
  become(undefined);
  await move;
  expect(sent).toHaveLength(1);
  expect(Object.keys(storage).join()).not.toContain("outbox");
});
