import { expect, test } from "vitest";
import type { Game } from "../../../api/types";
import type { Land } from "../../../model/land";
import { legal } from "../../../model/positions.fixture";
import { EMPTY } from "../turn/interaction";
import { along } from "../turn/route";
import { attacking, occupying } from "../turn/turn.fixture";
import { nextOrder } from "./orders";

const path = ["argentina", "peru", "brazil", "venezuela"];

function afterPeru({ game, land }: { game: Game; land: Land }, chance = 0.9) {
  return nextOrder(game, land, along(EMPTY, path.slice(1)), { path, chance }, "peru");
}

test("all that can follow a conquest do, and then attack the next step", () => {
  expect(afterPeru(occupying("argentina:9 peru:3"))).toEqual({
    command: { occupy: { troops: 8 } },
  });
  expect(afterPeru(attacking("argentina:1 peru:11"))).toMatchObject({
    command: { attack: { source: "peru", target: "brazil", blitz: true, dice: 3 } },
  });
});

test("it halts before the troops follow when the next battle is likely lost", () => {
  const table = occupying("argentina:3 peru:3", "brazil:8");
  expect(afterPeru(table, 0.1)).toEqual({ halt: "odds", territory: "brazil" });
});

test("it halts when a likely route has become unlikely, but not on a gamble that was chosen", () => {
  const table = occupying("argentina:6 peru:3", "venezuela:12");
  expect(afterPeru(table, 0.6)).toMatchObject({ halt: "odds" });
  expect(afterPeru(table, 0.2)).toHaveProperty("command");
});

test("it halts at a defeat, and when no troop is left to go on", () => {
  expect(afterPeru(attacking("argentina:1"))).toEqual({ halt: "held", territory: "peru" });
  expect(afterPeru(occupying("argentina:1 peru:1"))).toMatchObject({ halt: "spent" });
});

test("it leaves a forced trade, the game's end and the last occupation to the player", () => {
  const { game, land } = occupying("argentina:9 peru:3");
  const trades = [{ cards: [], troops: 4, bonus_territories: [] }];
  const choice = { halt: "choice" };
  expect(afterPeru({ land, game: { ...game, legal: legal({ trades }) } })).toEqual(choice);
  expect(afterPeru({ land, game: { ...game, legal: undefined } })).toEqual(choice);
  const plan = { path: path.slice(0, 2), chance: 1 };
  expect(nextOrder(game, land, EMPTY, plan, "peru")).toEqual(choice);
});
