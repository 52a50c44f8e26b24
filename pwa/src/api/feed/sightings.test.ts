import { beforeEach, expect, test, vi } from "vitest";
import type { Game, Move } from "../types";

const NAME = "kamchatka.1.sightings.G";
let items: Record<string, string>;

/** The browser's storage, in which only the items are enumerable. */
function storage(faults: Partial<Storage> = {}) {
  const methods = {
    getItem: (name: string) => items[name] ?? null,
    setItem: (name: string, text: string) => Object.assign(items, { [name]: text }),
    removeItem: (name: string) => delete items[name],
  };
  vi.stubGlobal("localStorage", Object.setPrototypeOf(items, { ...methods, ...faults }));
}

function refuse(): never {
  throw new Error("refused");
}

/** The module as a newly loaded page has it. */
async function openPage() {
  vi.resetModules();
  const { keepSightings, sightingsOf, forgetSightings } = await import("./sightings");
  const see = (versions: number[], id = "G") => {
    const game = { id, version: versions.at(-1), phase: "PHASE_ATTACK" } as Game;
    const events = [{ dice_rolled: { attack: [6], defense: [1] } }];
    const moves = versions.map((version) => ({ version, events }) as Move);
    keepSightings(game, moves, "live");
  };
  const seen = (id = "G") => sightingsOf(id)?.dice.flatMap((print, i) => (print ? i + 1 : []));
  return { see, seen, forget: forgetSightings };
}

beforeEach(() => {
  items = {};
  storage();
  let now = 0;
  vi.spyOn(Date, "now").mockImplementation(() => ++now);
});

test("what was seen outlives the page, and two tabs add to one record", async () => {
  const [first, second] = [await openPage(), await openPage()];
  first.see([2]);
  second.see([4]);
  first.see([5]);
  expect((await openPage()).seen()).toEqual([2, 4, 5]);
});

test("when storage is full, the page knows all and a reload what was stored", async () => {
  const page = await openPage();
  page.see([1]);
  storage({ setItem: refuse });
  page.see([2]);
  page.see([3]);
  expect(page.seen()).toEqual([1, 2, 3]);
  expect((await openPage()).seen()).toEqual([1]);
});

test("when storage is forbidden, the record holds for the page", async () => {
  vi.stubGlobal("localStorage", new Proxy({}, { get: refuse, ownKeys: refuse }));
  const page = await openPage();
  page.see([1]);
  page.see([2]);
  expect(page.seen()).toEqual([1, 2]);
});

test.each(["{", "null", "7", '{"key":1,"dice":[]}'])(
  "a damaged record is begun anew: %s",
  async (text) => {
    items[NAME] = text;
    const page = await openPage();
    page.see([3]);
    expect(page.seen()).toEqual([3]);
  },
);

test("the hundred games that were last seen are kept", async () => {
  const page = await openPage();
  page.see([1], "old");
  for (let game = 0; game < 100; game++) {
    page.see([1], `${game}`);
    page.see([1]);
  }
  expect(Object.keys(items)).toHaveLength(100);
  expect([page.seen("old"), page.seen("0"), page.seen("1"), page.seen()]).toEqual([
    undefined,
    undefined,
    [1],
    [1],
  ]);
});

test("long games, and move numbers that no game has, stay within a million characters", async () => {
  const page = await openPage();
  const long = Array.from({ length: 31_000 }, (_, index) => index + 1);
  page.see(long, "old");
  page.see([...long, -1, 2 ** 31]);
  expect(Object.values(items).join("").length).toBeLessThan(1_000_000);
  expect(page.seen()).toHaveLength(30_000);
  expect(page.seen("old")).toBeUndefined();
});

test("forgetting leaves no record, in this tab or another, and takes nothing else", async () => {
  const [page, other] = [await openPage(), await openPage()];
  items["kamchatka.1.theme"] = '"dark"';
  other.see([1]);
  page.forget();
  expect(Object.keys(items)).toEqual(["kamchatka.1.theme"]);
  expect([page.seen(), other.seen()]).toEqual([undefined, undefined]);
});
