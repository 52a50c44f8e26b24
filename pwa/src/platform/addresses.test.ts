import { expect, test } from "vitest";
import { isAppPath, pageAt } from "./addresses";

test("a player's page is found whatever its id", () => {
  expect(pageAt("/players/JRF35JS3T42FYMG7")).toBe("/players/ID");
  expect(pageAt("/players/JRF35JS3T42FYMG7/more")).toBeUndefined();
});

test.each(["/", "/standings", "/players/X", "/join", "/g/ABCD/replay"])("%s is the app's", (path) =>
  expect(isAppPath(path)).toBe(true),
);

test.each(["/v1/games", "/v1/players/X", "/healthz"])("%s is the gateway's", (path) =>
  expect(isAppPath(path)).toBe(false),
);
