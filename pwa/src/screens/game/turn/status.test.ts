import { beforeAll, expect, test } from "vitest";
import type { Game } from "../../../api/types";
import { textsLoaded } from "../../../i18n/catalog";
import { legal, position } from "../../../model/positions.fixture";
import { EMPTY, stillLegal } from "./interaction";
import { callToAct, instruction } from "./status";
import { attacking } from "./turn.fixture";

beforeAll(textsLoaded);

test.each([
  ["peru", "Under attack: defend Peru"],
  ["argentina", "Neutral army attacked: roll for Argentina"],
])("a defender is told whose territory %s is", (target, line) => {
  const battle = { source: "brazil", target } as Game["battle"];
  const { game, land } = position("peru:3", "brazil:9", {
    battle,
    legal: legal({ defend_dice: 2 }),
  });
  expect(`${callToAct(game, land)}: ${instruction(game, land, EMPTY)}`).toBe(line);
});

test("an attack that is down to the troops that stay keeps its terms, and says so", () => {
  const { game, land } = attacking("peru:5", "brazil:40");
  const draft = stillLegal(game, { ...EMPTY, source: "peru", target: "brazil", keep: 5 });
  expect(instruction(game, land, draft)).toBe("Peru is down to the 5 that stay");
});

test("the line names a set for as long as the buttons offer it", () => {
  const trades = [{ cards: [], troops: 4, bonus_territories: [] }];
  const place = { territories: ["peru"], troops: 3, army: 1 };
  const { game, land } = position("peru:5", "", { legal: legal({ trades, place }) });
  const placed = { placements: [{ territory: "peru", troops: 3 }] };
  expect(instruction(game, land, EMPTY)).toBe("trade a set, or place 3 troops");
  expect(instruction(game, land, placed)).toBe("all placed, now confirm");
});
