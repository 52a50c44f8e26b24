import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { serverNow } from "../connection";
import { Feed } from "./feed";

/** A server of one game whose streams say only what a test tells them to. */
class Scripted {
  version = 3;
  phase = "PHASE_ATTACK";
  board = "world";
  readonly streams: {
    query: URLSearchParams;
    signal?: AbortSignal | null;
    send(message: object): void;
  }[] = [];

  get game() {
    const rules = { board_id: this.board };
    return { id: "G", version: this.version, phase: this.phase, viewer_seat: 1, seats: [], rules };
  }

  moves(after: number, last = this.version) {
    const actor = this.phase === "PHASE_FINISHED" ? "revealed" : "hidden";
    return Array.from({ length: last - after }, (_, i) => ({
      version: after + i + 1,
      actor,
      events: [],
    }));
  }

  tell(after = this.version) {
    this.streams.at(-1)?.send({ game: this.game, moves: this.moves(after), chat: [] });
  }

  fetch = async (url: string, init: RequestInit) => {
    const { pathname, searchParams: query } = new URL(url, "http://server");
    if (pathname.endsWith("/stream")) return this.stream(query, init.signal);
    if (init.method === "POST") {
      return Response.json({ move: this.moves(this.version++)[0], game: this.game });
    }
    const after = Number(query.get("after_version"));
    const moves = this.moves(after, Math.min(after + 2, this.version));
    return Response.json({ game: this.game, board: { id: this.board }, moves });
  };

  private stream(query: URLSearchParams, signal?: AbortSignal | null) {
    const start = (body: ReadableStreamDefaultController) => {
      const send = (message: object) =>
        body.enqueue(new TextEncoder().encode(`data: ${JSON.stringify(message)}\n\n`));
      signal?.addEventListener("abort", () => body.error(signal.reason));
      this.streams.push({ query, signal, send });
    };
    return new Response(new ReadableStream({ start }));
  }
}

const page = { hidden: false };
const pass = (ms = 50) => vi.advanceTimersByTimeAsync(ms);
const versions = (moves: readonly { version: number }[]) => moves.map((move) => move.version);
let server: Scripted;
let feed: Feed;
let told: number[];
let events: EventTarget;

beforeEach(async () => {
  vi.useFakeTimers();
  [server, events, told, page.hidden] = [new Scripted(), new EventTarget(), [], false];
  vi.stubGlobal("fetch", server.fetch);
  vi.stubGlobal("document", page);
  vi.stubGlobal("addEventListener", events.addEventListener.bind(events));
  vi.stubGlobal("removeEventListener", events.removeEventListener.bind(events));
  feed = new Feed("G");
  feed.onMoves((moves) => told.push(...versions(moves)));
  await pass();
  server.tell();
  await pass();
});

afterEach(() => feed.close());

test("earlier moves are read in the background, and are not announced", () => {
  expect(versions(feed.moves.value)).toEqual([1, 2, 3]);
  expect(feed.complete.value).toBe(true);
  expect(told).toEqual([]);
});

test("a game from a server that does not say what is secret stays covered", () => {
  expect(feed.game.value).toMatchObject({ has_secrets: true, offers: [], progress: [] });
});

test("a lobby's new board comes with its move, so the screen is never without one", async () => {
  const seen: unknown[] = [];
  const stop = feed.board.subscribe((board) => seen.push(board?.id));
  [server.version, server.board] = [4, "alps"];
  const moves = [{ version: 4, events: [{ rules_changed: { board: { id: "alps" } } }] }];
  server.streams.at(-1)?.send({ game: server.game, moves, chat: [] });
  await pass();
  stop();
  expect(seen).toEqual(["world", "alps"]);
});

test("a new board whose move was missed is fetched", async () => {
  [server.version, server.board] = [9, "alps"];
  server.tell();
  await pass();
  expect(feed.board.value?.id).toBe("alps");
});

test("a move that comes both as an answer and on the stream is announced once", async () => {
  await feed.play({ end_turn: {} });
  server.tell(3);
  await pass();
  expect(told).toEqual([4]);
});

test("an answer that overtakes the stream brings the moves before it", async () => {
  server.version = 6;
  await feed.play({ end_turn: {} });
  expect(told).toEqual([4, 5, 6, 7]);
  expect(feed.game.value?.version).toBe(7);
});

test("a stream that falls silent is dropped, and resumed without a gap", async () => {
  await pass(15_000);
  server.streams[0]?.send({ moves: [], chat: [{ id: "9-0" }] });
  await pass(15_000);
  expect(server.streams).toHaveLength(1);

  server.version = 5;
  await pass(6000);
  expect(server.streams[1]?.query.toString()).toBe("after_version=3&after_chat_id=9-0");
  server.tell(3);
  await pass();
  expect(told).toEqual([4, 5]);
});

test("a hidden tab holds no stream, still learns of moves, and resumes when shown", async () => {
  page.hidden = true;
  events.dispatchEvent(new Event("visibilitychange"));
  server.version = 4;
  await pass(6000);
  expect(server.streams.map((stream) => stream.signal?.aborted)).toEqual([true]);
  expect(told).toEqual([4]);

  page.hidden = false;
  events.dispatchEvent(new Event("visibilitychange"));
  await pass();
  expect(server.streams[1]?.query.get("after_version")).toBe("4");
});

test("when the game ends, every move is read again for its secrets", async () => {
  [server.version, server.phase] = [4, "PHASE_FINISHED"];
  server.tell(3);
  await pass();
  expect(feed.moves.value.map((move) => move.actor)).toEqual(Array(4).fill("revealed"));
  expect(feed.complete.value).toBe(true);
});

test("time is the server's, whatever the phone's clock says", async () => {
  const time = Date.now() + 600_000;
  server.streams[0]?.send({ moves: [], chat: [], time: new Date(time).toISOString() });
  await pass();
  expect(serverNow() - time).toBeCloseTo(0, -3);
});
