import { describe, expect, test } from "vitest";
import { likelyTroops } from "../../../model/odds";
import { move, seat } from "../../../model/positions.fixture";
import { afterMove, attackOf, type Draft, EMPTY, tap, transferOf } from "./interaction";
import { marksOf } from "./marks";
import { along, pathOf, prospects } from "./route";
import { trace } from "./tracing";
import { attacking, occupying } from "./turn.fixture";

const table = attacking("argentina:12 siam:3", "peru:3 brazil:4");
const route = (path: string, more: Partial<Draft> = {}) =>
  along({ ...EMPTY, ...more }, path.split(" "));

function tapped(draft: Draft, territory: string, { game, land } = table) {
  const outcome = tap(game, land, draft, territory);
  return outcome === "illegal" ? outcome : pathOf(outcome.draft).join(" ");
}

describe("drawing a route", () => {
  test("an enemy next to the last step is added, even if the source borders it too", () => {
    expect(tapped(route("argentina peru"), "brazil")).toBe("argentina peru brazil");
  });

  test("a tap on a step ends the route there, so a double tap adds it once", () => {
    expect(tapped(route("argentina peru brazil"), "brazil")).toBe("argentina peru brazil");
    expect(tapped(route("argentina peru brazil"), "peru")).toBe("argentina peru");
  });

  test("a stray tap does not undo it", () => {
    expect(tapped(route("argentina peru brazil"), "siam")).toBe("illegal");
  });

  test("it is no longer than the troops can go", () => {
    expect(tapped(route("siam india china"), "ural")).toBe("illegal");
  });

  test("a drag adds neighbours, passes over the rest, and takes a step back", () => {
    const over = ["argentina", "peru", "siam", "japan", "brazil", "peru", "venezuela"];
    const draft = over.reduce((each, id) => trace(table.game, table.land, each, id), EMPTY);
    expect(pathOf(draft)).toEqual(["argentina", "peru", "venezuela"]);
  });

  test("the next enemies show the chance of the whole way to them", () => {
    const { labels } = marksOf(table.game, table.land, route("argentina peru"));
    const longer = marksOf(table.game, table.land, route("argentina peru brazil"));
    expect(labels?.brazil).toEqual(longer.labels?.brazil);
    expect(labels?.brazil).not.toEqual(labels?.peru);
  });
});

test("the odds allow for the troops kept, the dice chosen and each defender's dice", () => {
  const seats = [seat(1), seat(2, { defense_dice: 1 }), seat(3, { defense_dice: 2 })];
  const { game, land } = attacking("argentina:5", "peru:2", { seats });
  const draft = route("argentina peru brazil", { keep: 3, dice: 1 });
  const [first, second] = prospects(game, land, draft);
  // One die against one, with two attackers: two wins, with no loss or one before the last.
  const [win, lose] = [15 / 36, 21 / 36];
  expect(first?.chance).toBeCloseTo(win ** 2 * (1 + 2 * lose), 12);
  expect(first && likelyTroops(first.arrived)).toBeCloseTo((2 + 2 * lose) / (1 + 2 * lose), 12);
  expect(second?.chance).toBeCloseTo(win ** 3, 12);
});

describe("the player's terms", () => {
  test("hold for a blitz, and for another target", () => {
    const { game, land } = attacking("brazil:9");
    const outcome = tap(
      game,
      land,
      route("brazil argentina", { keep: 5, dice: 1 }),
      "north_africa",
    );
    expect(outcome !== "illegal" && attackOf(land, outcome.draft, true)).toEqual({
      attack: { source: "brazil", target: "north_africa", blitz: true, keep: 5, dice: 1 },
    });
  });

  test("the troops kept from a battle do not follow its conquest", () => {
    const conquest = move([{ territory_conquered: { source: "argentina", target: "peru" } }]);
    const draft = afterMove(route("argentina peru brazil", { keep: 5 }), conquest);
    const { game, land } = occupying("argentina:9 peru:3");
    expect(pathOf(draft)).toEqual(["peru", "brazil"]);
    expect(transferOf(game, land, draft)?.troops).toBe(4);
  });

  test("a route waits through a forced trade", () => {
    const placed = move([{ troops_placed: { troops: { peru: 4 } } }]);
    expect(pathOf(afterMove(route("peru brazil venezuela"), placed))).toHaveLength(3);
  });
});

describe("during an occupation", () => {
  const { game, land } = occupying("argentina:9 peru:3");

  test("a tap on the next enemy accepts the number shown, and aims", () => {
    expect(tap(game, land, route("peru", { troops: 2 }), "brazil")).toMatchObject({
      command: { occupy: { troops: 2 } },
      draft: { source: "peru", target: "brazil" },
    });
  });

  test("a tap on anything that cannot be attacked next sends nothing", () => {
    expect(tap(game, land, EMPTY, "peru")).toBe("illegal");
    expect(tap(game, land, EMPTY, "japan")).toBe("illegal");
  });
});
