import { expect, test } from "vitest";
import "../api/drawings/world.fixture";
import { Refusal } from "../api/refusal";
import type { Reason } from "../api/types";
import { textsLoaded } from "./catalog";
import { chosenLanguage, type Language } from "./language";
import { refusalText } from "./refusals";

async function said(language: Language, refusal: Refusal) {
  chosenLanguage.value = language;
  await textsLoaded();
  return refusalText(refusal);
}

test("a refusal is worded by its reason, with territories and plurals in the language", async () => {
  const metadata = { territory: "brazil", troops: "1", needed: "2" };
  const refusal = new Refusal("NOT_ENOUGH_TROOPS", "the server's words", metadata);
  expect(await said("en", refusal)).toBe("Brazil has 1 troop, and that needs 2.");
  expect(await said("nb", refusal)).toBe("Brasil har 1 tropp, og det trengs 2.");
  expect(await said("pl", refusal)).toBe("Brazylia: jest tam 1 oddział, a potrzeba 2.");
});

test("a reason from a later server falls back on the server's own sentence", async () => {
  expect(await said("pl", new Refusal("FOG_TOO_THICK" as Reason, "Too foggy"))).toBe("Too foggy");
});

test.each([
  ["LIMIT_REACHED", { name: "side_moves_per_turn" }, /change more in the next turn/],
  ["LIMIT_REACHED", { name: "side_moves_per_game" }, /still play your turns/],
  ["LIMIT_REACHED", { name: "games_per_player" }, /^the server's words$/],
  ["INVALID_FIELD", { field: "name" }, /^A name needs something visible/],
  ["INVALID_FIELD", { field: "seats[1].name" }, /^A name needs something visible/],
  ["INVALID_FIELD", { field: "device_name" }, /^the server's words$/],
  ["FILE_ALTERED", { version: "0", field: "checksum" }, /its moves hold, but a name/],
  ["FILE_ALTERED", { version: "1", field: "seats[0].name" }, /a name in it was changed/],
  ["FILE_ALTERED", { version: "7" }, /move 7 breaks the rules/],
  ["HOLDER_CONNECTED", { name: "Bo" }, /^Bo has the game open/],
] as const)("%s with %j has its own sentence, if there is one", async (reason, metadata, words) => {
  expect(await said("en", new Refusal(reason, "the server's words", metadata))).toMatch(words);
});
