import { expect, test } from "vitest";
import { instantsOf, isBackwards } from "./season";

test("a season runs from this device's midnight to the end of its last day", () => {
  const { since, until } = instantsOf({ since: "2027-12-01", until: "2027-12-31" });
  expect(new Date(since)).toEqual(new Date(2027, 11, 1));
  expect(new Date(until)).toEqual(new Date(2028, 0, 1));
});

test("what is no date sets no limit", () => {
  expect(instantsOf({ since: "", until: "soon" })).toEqual({ since: "", until: "" });
});

test("a season may be one day, but not less", () => {
  expect(isBackwards({ since: "2027-01-02", until: "2027-01-02" })).toBe(false);
  expect(isBackwards({ since: "2027-01-02", until: "2027-01-01" })).toBe(true);
  expect(isBackwards({ since: "2027-01-02", until: "" })).toBe(false);
});
