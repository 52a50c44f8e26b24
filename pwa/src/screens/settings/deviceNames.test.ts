import { expect, test } from "vitest";
import { deviceNames } from "./deviceNames";

test("only devices that share a name get a mark", () => {
  const devices = [
    { id: "3f2a00", name: "Chrome" },
    { id: "77b100", name: "Chrome" },
    { id: "c0de00", name: "" },
  ];
  expect(devices.map(deviceNames(devices, "?"))).toEqual(["Chrome (3F2A)", "Chrome (77B1)", "?"]);
});
