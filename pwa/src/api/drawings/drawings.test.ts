import { beforeEach, expect, test, vi } from "vitest";
import { sentWorld } from "./world.fixture";

const database = new Map<string, unknown>();
vi.mock("idb-keyval", () => ({
  createStore: () => undefined,
  keys: async () => [...database.keys()],
  get: async (key: string) => database.get(key),
  set: async (key: string, value: unknown) => database.set(key, value),
  delMany: async (keys: string[]) => keys.map((key) => database.delete(key)),
}));

const fetched = vi.fn(async () => Response.json({ drawing: sentWorld }));
vi.stubGlobal("fetch", fetched);

/** The module as a new page has it. */
function openPage() {
  vi.resetModules();
  return import("./drawings");
}

beforeEach(() => {
  database.clear();
  fetched.mockClear();
});

test("a game's drawing is fetched once, and one that is only looked at is not stored", async () => {
  const first = await openPage();
  first.keepDrawing("isles-1");
  await vi.waitUntil(() => first.drawingOf("dunes-2") && database.has("isles-1"));
  expect(database.has("dunes-2")).toBe(false);

  const second = await openPage();
  await vi.waitUntil(() => second.drawingOf("isles-1"));
  expect(fetched).toHaveBeenCalledTimes(2);
});

test("the default board opens from the store, and the server's newer one is kept", async () => {
  database.set("world", { ...sentWorld, credit: "old" });
  const page = await openPage();
  page.keepDrawing("world");
  await vi.waitFor(() => expect(database.get("world")).toEqual(sentWorld));
  expect(page.drawingOf("world")?.credit).toBe("old");
});

test("the store drops the least recently used, but never the default board", async () => {
  const { keep } = await import("./kept");
  const ids = Array.from({ length: 60 }, (_, number) => `board-${number}`);
  for (const id of ["world", ...ids.slice(0, 30), "board-0", ...ids.slice(30)]) {
    await keep(id, sentWorld);
  }
  const kept = ["world", ...ids].filter((id) => database.has(id));
  expect(kept).toEqual(["world", "board-0", ...ids.slice(11)]);
});
