import { expect, test } from "vitest";
import type { Seat } from "../../api/types";
import { textsLoaded } from "../../i18n/catalog";
import { forkSeats } from "./forkSeats";

const SEATS = [
  { number: 1, name: "Ada", bot: "", color: "COLOR_RED" },
  { number: 2, name: "Avacha", bot: "easy", color: "COLOR_BLUE" },
  { number: 3, name: "Gorely", bot: "easy", color: "COLOR_GREEN" },
] as Seat[];

test.each([
  ["me easy easy", ["", "Avacha", "Gorely"]],
  ["hard me easy", ["Red", "", "Gorely"]],
  ["me me friend", ["Ada", "Avacha", undefined]],
])("with the takers %s, no name moves to another army", async (takers, names) => {
  await textsLoaded();
  const requests = forkSeats(SEATS, ({ number }) => takers.split(" ")[number - 1] ?? "");
  expect(requests.map(({ name }) => name)).toEqual(names);
});
