import { afterEach, beforeEach, expect, test, vi } from "vitest";

const pass = (ms: number) => vi.advanceTimersByTimeAsync(ms);
const later = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));
const event = (number: number) => `data: {"number":${number}}\n\n`;
let asked: string[];
let heard: number[];

async function open(answer: (url: string, method?: string) => Promise<Response>) {
  vi.resetModules();
  vi.stubGlobal("fetch", (url: string, { method }: RequestInit) => {
    asked.push(method ?? url);
    return answer(url, method);
  });
  const { Stream } = await import("./stream");
  new Stream<{ number: number; time?: string }>({
    url: () => `/stream?after=${heard.length}`,
    onMessage: ({ number }) => heard.push(number),
    onRefusal: () => {},
  });
}

beforeEach(() => {
  vi.useFakeTimers();
  [asked, heard] = [[], []];
  vi.stubGlobal("document", { hidden: false });
  vi.stubGlobal("addEventListener", () => {});
});

afterEach(() => vi.clearAllTimers());

test("a stream that is held back is polled, and started again when its tickets end", async () => {
  const polled = (number: number, ticket: string) =>
    new Response(event(number), { headers: ticket ? { "X-Kamchatka-Poll": ticket } : {} });
  await open(async (url, method) => {
    if (method === "HEAD") return new Response();
    if (url === "/stream?after=0&poll=start") return polled(1, "a");
    return url.endsWith("poll=a") ? polled(2, "") : new Response(new ReadableStream());
  });
  await pass(4000);
  expect(heard).toEqual([1, 2]);
  expect(asked.at(-1)).toBe("/stream?after=2&poll=start");
});

test("a slow server is not taken for such a proxy", async () => {
  await open(async (_, method) => {
    await later(4000);
    const start = (body: ReadableStreamDefaultController) =>
      body.enqueue(new TextEncoder().encode(event(1)));
    return new Response(method ? null : new ReadableStream({ start }));
  });
  await pass(15_000);
  expect(heard).toEqual([1]);
  expect(asked).toEqual(["/stream?after=0", "HEAD"]);
});
