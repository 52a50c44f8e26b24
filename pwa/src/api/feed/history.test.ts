import { expect, test } from "vitest";
import type { Move } from "../types";
import { History } from "./history";

/** One move for each letter, which stands for its time. */
const log = (times: string) => [...times].map((time, i) => ({ version: i + 1, time }) as Move);
const times = (history: History) => history.moves.value.map((move) => move.time).join("");

function historyOf(served: string, stored = "") {
  const asked: number[] = [];
  const history = new History(async (after) => {
    asked.push(after);
    return log(served).slice(after, after + 2);
  });
  history.restore(log(stored), false);
  return { history, asked };
}

test("a live move waits for the ones before it", async () => {
  const { history } = historyOf("abcde");
  history.add(log("abcde").slice(4));
  expect(times(history)).toBe("");
  await history.fill(4, false);
  expect(times(history)).toBe("abcde");
});

test("a stored copy is read on from its last move", async () => {
  const { history, asked } = historyOf("abcdef", "abcd");
  await history.fill(6, false);
  expect(times(history)).toBe("abcdef");
  expect(Math.min(...asked)).toBe(3);
});

test.each(["ab", "abXY", "abXYZ"])(
  "a copy gives way to a restored server's log %s",
  async (served) => {
    const { history } = historyOf(served, "abcd");
    await history.fill(served.length, false);
    expect(times(history)).toBe(served);
  },
);
