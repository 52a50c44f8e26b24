import { expect, test, vi } from "vitest";
import { ago } from "./format";

test.each([
  [47 * 3600, "in 2 days"],
  [25 * 3600, "tomorrow"],
  [-40 * 3600, "2 days ago"],
  [56, "in 56 seconds"],
])("at ten in the morning, %d seconds on is %s", (seconds, said) => {
  vi.setSystemTime(new Date(2030, 0, 10, 10));
  expect(ago(new Date(Date.now() + seconds * 1000).toISOString())).toBe(said);
});
