import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { isReady } from "./rematch";

const call = vi.hoisted(() => vi.fn());
vi.mock("../../api/call", () => ({ call }));

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const [MISSING, LOBBY, STARTED, CALLED_OFF] = ["", "PHASE_LOBBY", "PHASE_CLAIM", "PHASE_FINISHED"];

test.each([
  ["waits in its lobby", [LOBBY], true, 10],
  ["opens late and then starts", [MISSING, LOBBY, STARTED], true, 2],
  ["is called off", [LOBBY, CALLED_OFF], false, 1],
  ["has expired", [MISSING], false, 11],
])("a rematch that %s", async (_, phases, shown, seconds) => {
  const start = Date.now();
  call.mockImplementation(async () => {
    const phase = phases[(Date.now() - start) / 1000] ?? phases.at(-1);
    if (!phase) throw new Error("GAME_NOT_FOUND");
    return { game: { phase, owners: [], winners: [] } };
  });
  const ready = isReady("R", new AbortController().signal);
  await vi.runAllTimersAsync();
  expect([await ready, (Date.now() - start) / 1000]).toEqual([shown, seconds]);
});
