import { describe, expect, test } from "vitest";
import type { Game } from "../../../api/types";
import type { Land } from "../../../model/land";
import { legal, move, position, roll } from "../../../model/positions.fixture";
import {
  afterMove,
  choicesOf,
  type Draft,
  EMPTY,
  place,
  placedTroops,
  stepOf,
  stillLegal,
  tap,
  undo,
} from "./interaction";

/** The draft after these taps, all of which must be legal. */
function tapped({ game, land }: { game: Game; land: Land }, ...territories: string[]): Draft {
  return territories.reduce((draft, territory) => {
    const outcome = tap(game, land, draft, territory);
    if (outcome === "illegal") throw new Error(`${territory} was refused`);
    expect(outcome.command).toBeUndefined();
    return outcome.draft;
  }, EMPTY);
}

describe("the setup", () => {
  test("a tap claims a free territory at once, and no other", () => {
    const { game, land } = position("", "", { legal: legal({ claim: ["peru"] }) });
    expect(tap(game, land, EMPTY, "peru")).toMatchObject({
      command: { claim: { territory: "peru" } },
    });
    expect(tap(game, land, EMPTY, "brazil")).toBe("illegal");
  });

  test("a step of two troops is sent with the second", () => {
    const options = legal({ place: { territories: ["peru", "brazil"], troops: 2, army: 1 } });
    const table = position("peru:1 brazil:1", "", { phase: "PHASE_DEPLOY", legal: options });
    expect(tap(table.game, table.land, tapped(table, "peru"), "brazil")).toMatchObject({
      command: { place: { troops: { peru: 1, brazil: 1 } } },
    });
  });

  test("one seat's secret pick of a capital is gone when the next seat has the phone", () => {
    const first = position("peru:1", "siam:1", { legal: legal({ capitals: ["peru"] }) });
    const draft = tapped(first, "peru");
    expect(stillLegal(first.game, draft).source).toBe("peru");
    expect(stillLegal({ ...first.game, legal: legal({ capitals: ["siam"] }) }, draft)).toBe(EMPTY);
  });
});

describe("reinforcing", () => {
  const options = legal({ place: { territories: ["peru", "brazil"], troops: 3, army: 1 } });
  const table = position("peru:1 brazil:1", "", { phase: "PHASE_REINFORCE", legal: options });

  test("nothing is sent by tapping, and each tap can be undone", () => {
    const draft = tapped(table, "peru", "peru", "brazil");
    expect(placedTroops(draft)).toEqual({ peru: 2, brazil: 1 });
    expect(placedTroops(undo(undo(draft)))).toEqual({ peru: 1 });
  });

  test("no more than the reserve goes down", () => {
    const draft = place(tapped(table, "peru"), options, "peru", 5);
    expect(placedTroops(draft)).toEqual({ peru: 3 });
    expect(tap(table.game, table.land, draft, "brazil")).toBe("illegal");
  });

  test("placed troops stay through a trade, and go when another device places them", () => {
    const draft = tapped(table, "peru", "peru");
    expect(afterMove(draft, move([{ cards_traded: { troops: 4 } }]))).toBe(draft);
    expect(afterMove(draft, move([{ troops_placed: { troops: { brazil: 1 } } }]))).toBe(EMPTY);
  });

  test("a forced trade leaves nothing to tap", () => {
    const trades = [{ cards: ["peru", "siam", "ural"], troops: 4, bonus_territories: [] }];
    const game = { ...table.game, legal: legal({ trades }) };
    expect(stepOf(game)).toBe("trade");
    expect(tap(game, table.land, EMPTY, "peru")).toBe("illegal");
  });
});

describe("attacking", () => {
  const attacks = [
    { sources: ["peru"], targets: ["venezuela", "argentina"] },
    { sources: ["brazil"], targets: ["venezuela", "north_africa"] },
  ];
  const table = position("peru:2 brazil:6 siam:1", "", {
    legal: legal({ attacks, end_attack: true, end_turn: true }),
  });

  test("first the sources are lit, then the chosen one and its targets", () => {
    expect(choicesOf(table.game, table.land, EMPTY)).toEqual(["peru", "brazil"]);
    expect(choicesOf(table.game, table.land, tapped(table, "peru"))).toEqual([
      "venezuela",
      "argentina",
      "peru",
    ]);
  });

  test("tapping another source switches to it, and tapping the source lets go", () => {
    expect(tapped(table, "peru", "argentina", "brazil")).toEqual({ ...EMPTY, source: "brazil" });
    expect(tapped(table, "peru", "peru")).toBe(EMPTY);
  });

  test("an enemy tapped first is attacked from the strongest neighbour", () => {
    expect(tapped(table, "venezuela")).toMatchObject({ source: "brazil", target: "venezuela" });
    expect(tapped(table, "peru", "venezuela")).toMatchObject({ source: "peru" });
  });

  test("what `legal` does not list is refused", () => {
    expect(tap(table.game, table.land, EMPTY, "siam")).toBe("illegal");
    expect(tap(table.game, table.land, tapped(table, "peru"), "japan")).toBe("illegal");
  });

  test("a battle stays aimed after a roll, and a conquest is selected to carry on from", () => {
    const draft = tapped(table, "brazil", "venezuela");
    expect(afterMove(draft, move([roll("brazil", "venezuela", 1, 0)]))).toBe(draft);
    const conquest = move([{ territory_conquered: { source: "brazil", target: "venezuela" } }]);
    expect(afterMove(draft, conquest)).toEqual({ ...EMPTY, source: "venezuela" });
  });

  test("a source that can attack no more is let go", () => {
    const game = { ...table.game, legal: legal({ attacks: attacks.slice(1), end_attack: true }) };
    expect(stillLegal(game, tapped(table, "peru", "argentina"))).toBe(EMPTY);
  });

  test("nothing stays selected when the attack ends", () => {
    const ended = move([{ phase_changed: { phase: "PHASE_FORTIFY" } }]);
    expect(afterMove(tapped(table, "peru"), ended)).toBe(EMPTY);
  });
});

test("in fortifying, a second own territory is the target and not a new source", () => {
  const fortifications = [{ sources: ["peru", "brazil"], targets: ["peru", "brazil"] }];
  const table = position("peru:2 brazil:6", "", {
    phase: "PHASE_FORTIFY",
    legal: legal({ fortifications, end_turn: true }),
  });
  expect(tapped(table, "peru", "brazil")).toMatchObject({ source: "peru", target: "brazil" });
});

test("an occupation with no troop to spare is still asked for", () => {
  expect(stepOf({ phase: "PHASE_OCCUPY", legal: legal({}) })).toBe("occupy");
});
