import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { call } from "./call";
import { connection, reportUp } from "./connection";
import { credentials } from "./credentials";

const END_TURN = { game_id: "G", command: { end_turn: {} } };
const lost = () => Promise.reject(new TypeError("Failed to fetch"));
const answer =
  (body: object, status = 200) =>
  async () =>
    Response.json(body, { status });
const silence = (init: RequestInit) =>
  new Promise<Response>((_, reject) => init.signal?.addEventListener("abort", reject));

/** The network answers the calls in this order. Gives the list of what was sent. */
function network(...answers: ((init: RequestInit) => Promise<Response>)[]) {
  const sent: { url: string; body: Record<string, unknown> }[] = [];
  vi.stubGlobal("fetch", (url: string, init: RequestInit) => {
    if (url === "/readyz") return lost();
    sent.push({ url, body: JSON.parse(String(init.body ?? "{}")) });
    return (answers.shift() ?? lost)(init);
  });
  return sent;
}

beforeEach(() => void vi.useFakeTimers());
afterEach(reportUp);

test("a move whose reply is lost, refused for now or never comes is sent again with its id", async () => {
  const unavailable = answer({ reason: "STORE_UNAVAILABLE" }, 503);
  const sent = network(silence, lost, unavailable, answer({ move: { version: 7 } }));
  const played = call("Play", END_TURN);
  await vi.advanceTimersByTimeAsync(3000);
  expect(connection.value).toBe("slow");
  await vi.advanceTimersByTimeAsync(5100);
  expect(connection.value).toBe("offline");
  await vi.advanceTimersByTimeAsync(10_000);

  expect((await played).move.version).toBe(7);
  expect(sent).toHaveLength(4);
  expect(new Set(sent.map(({ body }) => body.request_id)).size).toBe(1);
  expect(sent[0]?.body.request_id).toMatch(/^[0-9a-f]{32}$/);
  expect(connection.value).toBe("online");
});

test("an analysis that takes the server long is no bad connection", async () => {
  const late = () => new Promise((done) => setTimeout(done, 30_000)).then(answer({ turns: [] }));
  const sent = network(late);
  const analysed = call("GetAnalysis", { game_id: "G" });
  await vi.advanceTimersByTimeAsync(29_000);
  expect(connection.value).toBe("online");
  await vi.advanceTimersByTimeAsync(1000);
  expect([await analysed, sent.length]).toEqual([{ turns: [] }, 1]);
});

test("a refusal is thrown at once with its reason and metadata", async () => {
  const sent = network(answer({ reason: "NOT_YOUR_TURN", metadata: { name: "Bo" } }, 409));
  const refusal = { reason: "NOT_YOUR_TURN", metadata: { name: "Bo" } };
  await expect(call("Play", END_TURN)).rejects.toMatchObject(refusal);
  expect(sent).toHaveLength(1);
});

test("a busy server is asked again after a pause, and does not count as offline", async () => {
  const sent = network(answer({ reason: "SERVER_BUSY" }, 503), answer({ version: 7 }));
  const listed = call("ListMoves", { game_id: "G" });
  await vi.advanceTimersByTimeAsync(1000);
  expect([sent.length, connection.value]).toEqual([1, "online"]);
  await vi.advanceTimersByTimeAsync(2000);
  expect((await listed).version).toBe(7);
});

test("a change without a request id is not sent twice", async () => {
  const sent = network(lost);
  await expect(call("CreateTransferCode", {})).rejects.toMatchObject({ passing: true });
  expect(sent).toHaveLength(1);
});

test("the fields of a read go into the path and the query", async () => {
  const sent = network(answer({}));
  await call("ListMoves", { game_id: "a/b", after_version: 0, seat: undefined });
  expect(sent[0]?.url).toBe("/v1/games/a%2Fb/moves?after_version=0");
});

test("a revoked token signs the browser out, and a proxy's 401 does not", async () => {
  credentials.value = {
    token: "t",
    player: { id: "p", name: "Ada", program: false, admin: false, banned: false },
  };
  network(
    async () => new Response("Log in", { status: 401 }),
    answer({ reason: "TOKEN_INVALID" }, 401),
  );
  await call("GetPlayer", {}, { retries: 0 }).catch(() => undefined);
  expect(credentials.value).toBeDefined();
  await call("GetPlayer", {}).catch(() => undefined);
  expect(credentials.value).toBeUndefined();
});
