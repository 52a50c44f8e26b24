import { beforeEach, expect, test } from "vitest";
import { textsLoaded } from "../../../i18n/catalog";
import { legal, position } from "../../../model/positions.fixture";
import { EMPTY } from "./interaction";
import { objection } from "./objection";

const { game, land } = position("peru:9 argentina:4 brazil:1 siam:1", "venezuela:3", {
  legal: legal({ end_attack: true }),
});

beforeEach(textsLoaded);

test.each([
  ["brazil", "Brazil has only one troop, and one must stay."],
  ["argentina", "Argentina has no enemy next to it."],
  ["india", "To attack India you need two or more troops next to it."],
  ["japan", "None of your territories borders Japan."],
])("a tap on %s while attacking is told why not", (territory, reason) => {
  expect(objection(game, land, EMPTY, territory)).toBe(reason);
});
