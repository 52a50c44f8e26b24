import { expect, test } from "vitest";
import type { Game, Legal } from "../../../api/types";
import { seat } from "../../../model/positions.fixture";
import { sureCard, withAttackEnded } from "./endAttack";
import { EMPTY, stepOf, targetsOf, transferOf } from "./interaction";
import { attacking } from "./turn.fixture";

const ARMY = "venezuela:21 peru:1 argentina:1 brazil:1 japan:5";

test.each([
  ["FORTIFY_RULE_CHAIN", ["argentina", "brazil", "peru"]],
  ["FORTIFY_RULE_ADJACENT", ["brazil", "peru"]],
])("before the server is told, troops may move as %s has it", (fortify, targets) => {
  const { game, land } = attacking(ARMY, "", { rules: { fortify } as Game["rules"] });
  const ended = withAttackEnded(game, land);
  expect(stepOf(ended)).toBe("fortify");
  expect(targetsOf(ended.legal as Legal, "venezuela").sort()).toEqual(targets);
  expect(targetsOf(ended.legal as Legal, "japan")).toEqual([]);
});

test("fortifying starts at what the source can spare, even away from the border", () => {
  const { game, land } = attacking(ARMY, "central_america:6");
  const draft = { ...EMPTY, source: "venezuela", target: "peru" };
  expect(transferOf(withAttackEnded(game, land), land, draft)?.troops).toBe(15);
});

test("a card is sure only if none is earned yet, and an attack can hardly fail", () => {
  const { game, land } = attacking("argentina:9", "peru:1 brazil:5");
  expect(sureCard(game, land)).toMatchObject({ source: "argentina", target: "peru" });
  expect(sureCard({ ...game, card_earned: true }, land)).toBeUndefined();
  const weak = attacking("argentina:3");
  expect(sureCard(weak.game, weak.land)).toBeUndefined();
});

test("no card is promised once the hands hold the whole deck", () => {
  const { game, land } = attacking("argentina:9", "peru:1");
  const holding = (card_count: number) => ({ ...game, seats: [seat(1), seat(2, { card_count })] });
  expect(sureCard(holding(43), land)).toBeDefined();
  expect(sureCard(holding(44), land)).toBeUndefined();
  const seats = [seat(1, { capital: "argentina", card_count: 43 })];
  expect(sureCard({ ...game, seats }, land)).toBeUndefined();
});
