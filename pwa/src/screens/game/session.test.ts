/** A phone that Ada and Bo share, against Cy: all that its feed, session and storage hold. */
import { Signal } from "@preact/signals";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { reportUp } from "../../api/connection";
import { become, credentials, departures } from "../../api/credentials";
import { readCopy, seenGames, tidyCopies } from "../../api/feed/copies";
import { Feed } from "../../api/feed/feed";
import type { Game, GameSummary, Move, Player } from "../../api/types";
import { draftOf, markRead, unreadBy } from "../../features/chat/readers";
import { board, move, position, seat } from "../../model/positions.fixture";
import { GameSession } from "./session";

const database = vi.hoisted(() => new Map<string, unknown>());
vi.mock("idb-keyval", () => ({
  createStore: () => undefined,
  keys: async () => [...database.keys()],
  get: async (key: string) => database.get(key),
  getMany: async (keys: string[]) => keys.map((key) => database.get(key)),
  setMany: async (entries: [string, unknown][]) => entries.map((entry) => database.set(...entry)),
  delMany: async (keys: string[]) => keys.map((key) => database.delete(key)),
}));

const PLAYERS = ["us", "us", "cy"];
const CHAT = [0, 1, 2].map((to_seat) => ({
  ...{ id: `${to_seat + 1}-0`, seat: 3, name: "Cy", player_id: "cy", to_seat },
  ...{ to_player_id: to_seat ? "us" : "", to_name: seat(to_seat).name ?? "" },
  text: to_seat ? `whisper-secret-${to_seat}` : "hello",
}));

/** Whatever only seat N may know contains "secret-N". */
class Server {
  turns = [1];
  phase: Game["phase"] = "PHASE_REINFORCE";
  secrets = true;
  push = () => {};

  game(viewer: number): Game {
    const turn_seat = this.turns.at(-1) ?? 0;
    const waiting_for = this.phase === "PHASE_REINFORCE" ? [turn_seat] : [];
    return position("", "", {
      ...{ id: "G", version: this.turns.length, phase: this.phase, rules_version: 2 },
      ...{ turn_seat, waiting_for, viewer_seat: viewer, has_secrets: this.secrets },
      seats: this.seats(viewer),
    }).game;
  }

  seats(viewer: number) {
    return PLAYERS.map((player_id, index) => {
      const cards = index + 1 === viewer ? [`card-secret-${viewer}`] : [];
      return seat(index + 1, { player_id, cards });
    });
  }

  moves(viewer: number, after: number): Move[] {
    const made = this.turns.map((turn_seat, index) => {
      const drawer = this.turns[index - 1] ?? 1;
      const card_drawn = { seat: drawer, card: drawer === viewer ? `card-secret-${viewer}` : "" };
      const events = [{ card_drawn }, { turn_started: { seat: turn_seat, troops: 3 } }];
      const own = { seat: drawer, actor: "ACTOR_PLAYER", seats: this.seats(viewer) } as const;
      return move(events, { ...own, version: index + 1, turn_seat });
    });
    return made.slice(after);
  }

  fetch = async (url: string, { signal }: RequestInit) => {
    const { pathname, searchParams: query } = new URL(url, "http://server");
    const viewer = Number(query.get("seat"));
    let after = Number(query.get("after_version") ?? this.turns.length);
    const answer = () => ({ board, game: this.game(viewer), moves: this.moves(viewer, after) });
    if (!pathname.endsWith("/stream")) return Response.json(answer());
    let chat = query.get("after_chat_id") === "0" ? CHAT : [];
    const start = (body: ReadableStreamDefaultController) => {
      signal?.addEventListener("abort", () => body.error(signal.reason));
      this.push = () => {
        const data = JSON.stringify({ ...answer(), chat });
        body.enqueue(new TextEncoder().encode(`data: ${data}\n\n`));
        [after, chat] = [this.turns.length, []];
      };
      this.push();
    };
    return new Response(new ReadableStream({ start }));
  };
}

/** The seats whose secrets can be reached from these objects. */
function secretsIn(...roots: unknown[]): string[] {
  const [found, visited] = [new Set<string>(), new Set(roots)];
  for (const each of visited) {
    if (typeof each === "string" && each.includes("secret-")) found.add(each);
    else if (each instanceof Signal) visited.add(each.peek());
    else if (each instanceof Map) for (const value of each.values()) visited.add(value);
    else if (each instanceof Object) for (const value of Object.values(each)) visited.add(value);
  }
  return [...found].sort();
}

const page = { hidden: false };
const pass = (ms = 50) => vi.advanceTimersByTimeAsync(ms);
const signIn = (id: string) => become({ player: { id } as Player, token: id });
let server: Server;
let events: EventTarget;
let feed: Feed;
let session: GameSession;
let unfollow: () => void;

async function open(changes: Partial<Server> = {}) {
  Object.assign(server, changes);
  feed = new Feed("G");
  await pass();
  session = new GameSession(feed, board, feed.game.value as Game);
  unfollow = session.follow();
  await pass();
}

async function turnOf(number: number) {
  server.turns.push(number);
  server.push();
  await pass();
}

async function handTo(number: number) {
  void session.handTo(number);
  await pass();
}

beforeEach(() => {
  vi.useFakeTimers();
  [server, events, page.hidden] = [new Server(), new EventTarget(), false];
  vi.stubGlobal("fetch", server.fetch);
  vi.stubGlobal("document", page);
  vi.stubGlobal("addEventListener", events.addEventListener.bind(events));
  vi.stubGlobal("removeEventListener", events.removeEventListener.bind(events));
  database.clear();
  signIn("us");
});

afterEach(() => {
  unfollow();
  become(undefined);
  reportUp();
});

test("memory holds the secrets of whoever has the phone, and storage holds none", async () => {
  await open();
  expect(secretsIn(session)).toEqual([]);
  await handTo(1);
  await pass(2000);
  expect(secretsIn(session)).toEqual(["card-secret-1", "whisper-secret-1"]);
  expect(database.size).toBe(2);
  expect(secretsIn(database, seenGames)).toEqual([]);

  await turnOf(2);
  expect(session.queue.playing.value).toBe(true);
  expect(session.handover.value).toMatchObject({ cover: { name: "Bo" } });
  expect(secretsIn(session)).toEqual([]);
  await handTo(2);
  await pass(2000);
  expect(secretsIn(session)).toEqual(["card-secret-2", "whisper-secret-2"]);
  expect(secretsIn(database, seenGames)).toEqual([]);
});

test("troops put down on a shared phone come back after a reload, to their own seat only", async () => {
  const placements = [{ territory: "peru", troops: 2 }];
  const legal = {
    ...{ claim: [], capitals: [], trades: [] },
    place: { troops: 3, territories: ["peru"] },
  };
  const plain = server.game.bind(server);
  server.game = (viewer) => ({ ...plain(viewer), legal: viewer === 1 ? legal : undefined }) as Game;
  const reload = async () => {
    unfollow();
    feed.close();
    await open();
  };
  await open();
  await handTo(1);
  session.pick({ placements });
  await reload();
  expect(session.draft.value.placements).toEqual([]);
  await handTo(1);
  expect(session.draft.value.placements).toEqual(placements);

  become(undefined);
  signIn("us");
  await reload();
  await handTo(1);
  expect(session.draft.value.placements).toEqual([]);
});

test("covering needs no server", async () => {
  await open();
  await handTo(1);
  vi.stubGlobal("fetch", () => Promise.reject(new TypeError()));
  void feed.viewAs(0);
  expect(secretsIn(session)).toEqual([]);
});

test("opened again offline, the game is there and covered", async () => {
  await open();
  await handTo(1);
  await pass(2000);
  unfollow();
  feed.close();
  vi.stubGlobal("fetch", () => Promise.reject(new TypeError()));
  await open();
  expect(session.handover.value).toMatchObject({ cover: { name: "Ada" } });
  expect(feed.chat.value.map(({ text }) => text)).toEqual(["hello"]);
  expect(secretsIn(session)).toEqual([]);
});

test("a tab that goes out of sight is covered", async () => {
  await open();
  await handTo(1);
  page.hidden = true;
  events.dispatchEvent(new Event("visibilitychange"));
  expect(secretsIn(session)).toEqual([]);
  expect(session.handover.value).toMatchObject({ cover: { name: "Ada" } });
});

test.each([
  ["its panel is left", async () => (session.panel.value = "log")],
  ["the other seat's turn comes", () => turnOf(2)],
  ["the phone is put down", () => feed.viewAs(0)],
])("a look out of turn ends when %s", async (_, end) => {
  await open({ turns: [3] });
  session.panel.value = "goal";
  await handTo(1);
  expect(session.me.value?.name).toBe("Ada");
  await end();
  expect(secretsIn(session)).toEqual([]);
  expect(session.peeking.value).toBe(false);
});

test("a setup without secrets goes from seat to seat, and whispers still wait to be asked for", async () => {
  await open({ secrets: false });
  expect(session.me.value?.name).toBe("Ada");
  expect(feed.chat.value.map(({ text }) => text)).toEqual(["hello"]);
  session.panel.value = "chat";
  await handTo(2);
  expect(feed.chat.value.map(({ text }) => text)).toEqual(["hello", "whisper-secret-2"]);
  session.panel.value = undefined;
  await pass();
  expect(session.me.value?.name).toBe("Ada");
  expect(feed.chat.value.map(({ text }) => text)).toEqual(["hello"]);
});

test("whoever had the phone in the lobby is asked again when the game starts", async () => {
  await open({ phase: "PHASE_LOBBY" });
  await handTo(1);
  expect(feed.holder.value).toBe(1);
  server.phase = "PHASE_REINFORCE";
  await turnOf(1);
  expect(secretsIn(session)).toEqual([]);
});

test("each seat has its own unread count and its own draft", async () => {
  await open();
  const counts = () => [0, 1, 2].map((reader) => unreadBy(feed, reader));
  expect(counts()).toEqual([1, 2, 2]);
  await handTo(1);
  markRead(feed);
  expect(counts()).toEqual([0, 0, 2]);
  draftOf(feed, 1).value = { text: "half" };
  expect([1, 2].map((reader) => draftOf(feed, reader).value.text)).toEqual(["half", ""]);
});

test.each([
  ["signs out", () => become(undefined)],
  ["gives way to another", () => signIn("cy")],
])("a player who %s leaves nothing in the feed or among the copies", async (_, leave) => {
  await open();
  await handTo(1);
  await pass(2000);
  await turnOf(1);
  const before = departures.value;
  leave();
  await tidyCopies();
  await pass(2000);
  expect(departures.value).toBe(before + 1);
  expect([feed.game.value, feed.mail.value, feed.moves.value]).toEqual([undefined, [], []]);
  expect([seenGames.value, [...database]]).toEqual([[], []]);
});

test("a new token for the same player keeps what is stored", async () => {
  await open();
  await pass(2000);
  become({ player: credentials.value?.player as Player, token: "another" });
  expect(await readCopy("G")).toMatchObject({ viewer: "us" });
});

test("of release 1's copies, a shared one is covered and a former player's is deleted", async () => {
  await open();
  feed.close();
  await pass();
  const stored = { us: "G", former: "F", "": "S" };
  for (const [viewer, id] of Object.entries(stored)) {
    const game = { ...server.game(viewer ? 1 : 0), id };
    database.set(id, { game, board, viewer, chat: viewer ? CHAT : [], moveCount: 1 });
    database.set(`${id}/0`, server.moves(viewer ? 1 : 0, 0));
  }
  seenGames.value = Object.values(stored).map((id) => ({ id, version: 1 }) as GameSummary);
  await tidyCopies();
  expect([...database.keys()].sort()).toEqual(["G", "G/0", "S", "S/0"]);
  expect(secretsIn(database)).toEqual([]);
  expect((await readCopy("G"))?.chat).toEqual([CHAT[0]]);
});

test("the game's end clears a remark that would lie over the ending", async () => {
  await open();
  session.remark.value = { text: "Round 1 is the last." };
  const end = move([{ game_ended: { winners: [3] } }], { version: 2, phase: "PHASE_FINISHED" });
  session.show([end], session.picture.value);
  await pass(2000);
  expect(session.remark.value).toBeUndefined();
});
