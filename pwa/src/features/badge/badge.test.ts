import { afterEach, expect, test, vi } from "vitest";
import { refreshBadge } from "./badge";

afterEach(() => vi.unstubAllGlobals());

/** What the badge is set to by a server that gives these answers, each to its filter. */
async function badges(answers: Record<string, number | object[]>) {
  const shown: number[] = [];
  vi.stubGlobal("navigator", { setAppBadge: async (count: number) => shown.push(count) });
  vi.stubGlobal("fetch", async (url: string) => {
    const games = answers[url.split(/[?=]/)[1] ?? ""];
    if (!games) throw new TypeError("offline");
    return typeof games === "number"
      ? new Response("", { status: games })
      : Response.json({ games });
  });
  await refreshBadge("token");
  return shown;
}

test("the badge counts the games that need the player", async () => {
  expect(await badges({ needs_me: [{}, {}], waiting_for_me: [{}] })).toEqual([2]);
});

test("a server of release 1 is asked for the player's turns", async () => {
  expect(await badges({ needs_me: 400, waiting_for_me: [{}] })).toEqual([1]);
});

test("the badge stays without an answer, and goes when the device is signed out", async () => {
  expect(await badges({})).toEqual([]);
  expect(await badges({ needs_me: 401 })).toEqual([0]);
});

test("the token leaves Authorization to a proxy that asks for a password", async () => {
  const fetch = vi.fn(async () => Response.json({ games: [] }));
  vi.stubGlobal("navigator", { setAppBadge: async () => undefined });
  vi.stubGlobal("fetch", fetch);
  await refreshBadge("token");
  const headers = { "X-Kamchatka-Token": "token" };
  expect(fetch).toHaveBeenCalledExactlyOnceWith(expect.any(String), { headers });
});
