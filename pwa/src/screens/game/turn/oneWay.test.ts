import { beforeEach, expect, test } from "vitest";
import { drawingInView } from "../../../api/drawings/inView";
import type { Board, Game, Legal } from "../../../api/types";
import { grid } from "../../../board/drawings.fixture";
import { cardName } from "../../../features/narration/words";
import { textsLoaded } from "../../../i18n/catalog";
import { Land } from "../../../model/land";
import { legal, seat } from "../../../model/positions.fixture";
import { sensibleMove, spareTroops } from "./advice";
import { withAttackEnded } from "./endAttack";
import { EMPTY, placedTroops, tap, targetsOf } from "./interaction";
import { objection } from "./objection";

/**
 * 0 > 1 - 2   One-way borders lead from 0 to 1 and from 3 to 0,
 * ^       |   and a wall parts 3 from 4.
 * 3 # 4 - 5
 */
const NEIGHBORS = [["1"], ["2"], ["1", "5"], ["0"], ["5"], ["2", "4"]];
const board = {
  territories: NEIGHBORS.map((neighbors, id) => ({ id: String(id), neighbors })),
} as Board;

function position(owners: number[], troops: number[], more: Partial<Game> = {}) {
  const turn = { turn_seat: 1, viewer_seat: 1, seats: [seat(1), seat(2)] };
  const game = {
    ...turn,
    owners,
    troops,
    legal: legal({ end_attack: true, end_turn: true }),
    ...more,
  } as Game;
  return { game, land: new Land(board, game) };
}

beforeEach(() => {
  drawingInView.value = { ...grid(3, 2), walls: "M200 200l0 150" };
  return textsLoaded();
});

test("troops fortify with a one-way border, and not against it", () => {
  const { game, land } = position([1, 1, 1, 2, 2, 2], [5, 5, 5, 1, 1, 1]);
  const ended = withAttackEnded(game, land);
  const targets = ["0", "1"].map((id) => targetsOf(ended.legal as Legal, id));
  expect(targets).toEqual([["1", "2"], ["2"]]);
  expect(objection(ended, land, { ...EMPTY, source: "2" }, "0")).toBe(
    "The border is one-way: from 0 to 1.",
  );
});

test.each([
  ["1", "0", "The border is one-way: from 0 to 1."],
  [undefined, "0", "The border is one-way: from 0 to 1."],
  ["4", "3", "A wall stands between 4 and 3."],
  ["1", "3", "1 does not border 3."],
])("an attack from %s on %s is told what is in the way", (source, target, reason) => {
  const { game, land } = position([2, 1, 2, 2, 1, 2], [1, 5, 1, 1, 5, 1]);
  expect(objection(game, land, { ...EMPTY, source }, target)).toBe(reason);
});

test("troops stay to meet those who can attack, not those who can only be attacked", () => {
  const { land } = position([1, 2, 2, 2, 2, 2], [20, 9, 1, 4, 1, 1]);
  expect(spareTroops(land, "0")).toBe(16);
  const threatened = position([1, 1, 2, 2, 2, 2], [20, 1, 1, 4, 1, 1]).land;
  expect(sensibleMove(threatened, "0", "1", 19)).toBe(16);
});

test("after a conquest, the next enemy is attacked from where a border leads to it", () => {
  const battle = { source: "3", target: "0" } as Game["battle"];
  const step = { phase: "PHASE_OCCUPY", battle, legal: legal({ occupy_troops: 5 }) } as const;
  const { game, land } = position([1, 2, 2, 1, 2, 2], [3, 1, 1, 6, 1, 1], step);
  expect(tap(game, land, EMPTY, "1")).toMatchObject({ draft: { source: "0", target: "1" } });
});

test("an id is only an id, whatever it looks like", () => {
  const placements = [{ territory: "constructor", troops: 2 }];
  expect(JSON.stringify(placedTroops({ placements }))).toBe('{"constructor":2}');
  expect(["wilderness", "wild_12"].map(cardName)).toEqual(["wilderness", cardName("wild_1")]);
});
