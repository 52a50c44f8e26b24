import { expect, test } from "vitest";
import { keyOf } from "./keys";

test.each([
  ["Russian", "и", "KeyB", false, "B"],
  ["Greek", "ρ", "KeyR", false, "R"],
  ["Arabic", "لا", "KeyB", false, "B"],
  ["Arabic", "٥", "Digit5", false, "5"],
  ["Russian", "Ю", "Period", true, ">"],
  ["French", "a", "KeyQ", false, "a"],
  ["Dvorak", ".", "KeyE", false, "."],
])("under a %s layout, %s on %s", (_, key, code, shiftKey, meant) => {
  expect(keyOf({ key, code, shiftKey })).toBe(meant);
});
