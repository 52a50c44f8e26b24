import { beforeAll, expect, test } from "vitest";
import { stage } from "../../../board/staging";
import { describeMove } from "../../../features/narration/moves";
import { textsLoaded } from "../../../i18n/catalog";
import { inFog, legal, move, roll } from "../../../model/positions.fixture";
import { withAttackEnded } from "./endAttack";
import { choicesOf, EMPTY, tap, targetsOf } from "./interaction";
import { objection } from "./objection";
import { nextSteps } from "./route";
import { instruction } from "./status";

beforeAll(textsLoaded);

const seen = inFog("peru:9 argentina:1", "brazil:2 north_africa:1", true);
const { land } = seen;
const attacks = [{ sources: ["peru"], targets: ["venezuela"] }];
const game = { ...seen.game, legal: legal({ end_attack: true, attacks }) };
const plain = (text = "") => text.replace(/[\u2068\u2069]/g, "");

test("a route goes neither through an ally nor into the fog, and a tap says why", () => {
  const draft = { ...EMPTY, source: "peru", target: "venezuela" };
  expect(nextSteps(land, draft)).toEqual([]);
  for (const id of ["brazil", "central_america"])
    expect(tap(game, land, draft, id)).toBe("illegal");
  expect(objection(game, land, draft, "brazil")).toContain("nobody attacks an ally");
  expect(objection(game, land, draft, "central_america")).toContain("is in the fog");
});

test("after a conquest an ally is not the next target", () => {
  const { land, game: won } = inFog("peru:9 venezuela:3", "brazil:2", true);
  const battle = { source: "peru", target: "venezuela" };
  const game = {
    ...won,
    phase: "PHASE_OCCUPY",
    battle,
    legal: legal({ occupy_troops: 8 }),
  } as typeof won;
  expect(choicesOf(game, land, EMPTY)).toEqual(["central_america"]);
  expect(tap(game, land, EMPTY, "brazil")).toBe("illegal");
});

test("a fortification may end on an ally's territory but not pass it, and the troops are a gift", () => {
  const ended = withAttackEnded(game, land);
  expect(targetsOf(ended.legal ?? game.legal, "peru").sort()).toEqual(["argentina", "brazil"]);
  expect(land.chain("peru", "brazil")).toEqual(["peru", "brazil"]);
  const fortifying = { ...ended, legal: { ...game.legal, end_attack: false, end_turn: true } };
  const draft = { ...EMPTY, source: "peru", target: "brazil" };
  expect(plain(instruction(fortifying, land, draft))).toBe("troops moved to Brazil become Bo’s");
});

test("a battle with an end in the fog is told and shown by its other end", () => {
  const before = { ...game, turn_seat: 3 };
  const out = move([roll("", "egypt", -1, 1), { turn_started: { seat: 3, troops: -1 } }]);
  const into = move([
    roll("egypt", "", 2, -1),
    { troops_moved: { source: "egypt", target: "", troops: 3 } },
  ]);
  expect([out, into].flatMap((each) => describeMove(each, before)).map(plain)).toEqual([
    "Cy attacks Egypt out of the fog: 1 defeated.",
    "Cy starts a turn.",
    "Cy attacks from Egypt into the fog: 2 lost.",
    "Cy moves 3 troops from Egypt into the fog.",
  ]);
  for (const each of [out, into]) {
    expect(stage(each, before)).toMatchObject({ arrows: [], focus: { territories: ["egypt"] } });
  }
});
