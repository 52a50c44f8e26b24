import { afterEach, beforeEach, expect, test } from "vitest";
import { textsLoaded } from "../../i18n/catalog";
import { chosenLanguage } from "../../i18n/language";
import { legal, move, position, roll } from "../../model/positions.fixture";
import { EMPTY } from "../../screens/game/turn/interaction";
import { objection } from "../../screens/game/turn/objection";
import { describeMove } from "./words";

const { game, land } = position("peru:9 argentina:4 brazil:1 siam:1", "venezuela:3", {
  legal: legal({ end_attack: true }),
});

beforeEach(textsLoaded);
afterEach(() => {
  chosenLanguage.value = "en";
});

test("a blitz is one sentence, about the attacker even when the defender's answer rolled it", () => {
  const rolls = [roll("peru", "venezuela", 1, 1), roll("peru", "venezuela", 0, 2)];
  const blitz = move([...rolls, { territory_conquered: { target: "venezuela" } }], { seat: 2 });
  expect(describeMove(blitz, game)).toEqual([
    "Ada conquers Venezuela from Peru: 1 lost, 3 defeated.",
  ]);
});

test("a drawn card is named only when secrets are asked for", () => {
  const draw = move([{ card_drawn: { seat: 1, card: "siam" } }]);
  expect(describeMove(draw, game)).toEqual(["Ada draws a card."]);
  expect(describeMove(draw, game, true)).toEqual(["Ada draws a card: Siam."]);
});

test("an event from a later release is passed over", () => {
  expect(describeMove(move([{}]), game)).toEqual([]);
});

test("Polish counts troops in its three forms", async () => {
  chosenLanguage.value = "pl";
  await textsLoaded();
  const words = [1, 3, 12].map((troops) =>
    describeMove(move([{ turn_started: { seat: 1, troops } }]), game)[0]
      ?.split(" ")
      .at(-1),
  );
  expect(words).toEqual(["oddział.", "oddziały.", "oddziałów."]);
});

test.each([
  ["brazil", "Brazil has only one troop, and one must stay."],
  ["argentina", "Argentina has no enemy next to it."],
  ["india", "To attack India you need two or more troops next to it."],
  ["japan", "None of your territories borders Japan."],
])("a tap on %s while attacking is told why not", (territory, reason) => {
  expect(objection(game, land, EMPTY, territory)).toBe(reason);
});
