import { beforeEach, expect, test } from "vitest";
import { forgetSightings, keepSightings, sightingsOf } from "../../api/feed/sightings";
import type { Event, Game, Move } from "../../api/types";
import { checkDice } from "./check";
import { honestGame, move, roll } from "./game.fixture";
import { Ledger } from "./ledger";

beforeEach(forgetSightings);

/** The verdict on the honest game, for a device that was shown these moves through the fog. */
function afterSeeing(...shown: Move[]) {
  const { game } = honestGame();
  const hidden = game.owners.map(() => -1);
  const inPlay = {
    ...game,
    rules: { fog: true },
    phase: "PHASE_ATTACK",
    owners: hidden,
    troops: hidden,
  };
  for (const each of shown)
    keepSightings({ ...inPlay, version: each.version } as Game, [each], "live");
  return checkDice({ ...honestGame(), seen: sightingsOf(game.id) });
}

const atTarget = (faces: string) => move(5, "brazil:1:1", roll("", "brazil", ` ${faces}`, -1, 1));
const atSource = move(5, "peru:2:9", roll("peru", "", "652 ", 1, -1));

test("a roll that the fog hid is no change, and is not counted as seen", async () => {
  expect(await afterSeeing(move(5, ""))).toMatchObject({
    kind: "fair",
    rolls: { all: 5, live: 0 },
  });
});

test("a roll that was seen at one end is counted as that", async () => {
  expect(await afterSeeing(atTarget("64"))).toMatchObject({
    kind: "fair",
    rolls: { live: 1, half: 1 },
  });
});

test("two seats of one phone may each see another end of a roll", async () => {
  expect(await afterSeeing(atTarget("64"), atSource, move(5, ""))).toMatchObject({
    kind: "fair",
    rolls: { live: 1, half: 0 },
  });
});

test.each([
  ["seen.dice", 5, atTarget("63")],
  ["seen.removed", 7, { ...atTarget("64"), version: 7 }],
  ["seen.gone", 12, { ...atTarget("64"), version: 12 }],
])("dice that were seen through the fog still bind the log: %s", async (kind, version, shown) => {
  expect(await afterSeeing(shown)).toEqual({ kind, version });
});

test.each([
  ["peru:2:6 china:1:1", "fair"],
  ["peru:2:7", "order"],
])("a move after the end that lists %s is %s", async (changes, kind) => {
  const evidence = honestGame();
  evidence.moves.push(move(11, changes, { rematch_created: {} }));
  expect(await checkDice(evidence)).toMatchObject({ kind });
});

/** The first flaw of these events, where seats 1 and 3 are allies with Peru and Japan. */
function amongAllies(...events: object[]) {
  const ledger = new Ledger(honestGame().board);
  const opening = [
    { seats_changed: { seats: [1, 2, 1, 2].map((team) => ({ team })) } },
    { game_started: { troops: 9 } },
    { position_laid: { owners: [1, 2, 3, 4], troops: [5, 5, 5, 5] } },
  ];
  return [...opening, ...events].map((event) => ledger.follow(event as Event)).find(Boolean)?.kind;
}

const turn = { turn_started: { seat: 1, troops: 3 } };
const place = (territory: string) => ({ troops_placed: { seat: 1, troops: { [territory]: 2 } } });
const fortify = (target: string) => ({ troops_moved: { source: "peru", target, troops: 2 } });

test.each([
  ["helping an ally", [turn, place("japan"), fortify("japan")], undefined],
  ["placing on a rival", [turn, place("brazil")], "troops"],
  ["fortifying into a rival", [turn, fortify("china")], "troops"],
  ["starting troops for an ally", [place("japan")], "troops"],
  [
    "helping a seat that resigned",
    [turn, { seat_resigned: { seat: 3 } }, place("japan")],
    "troops",
  ],
  ["attacking an ally", [turn, roll("peru", "japan", "6 1", 0, 1)], "battle"],
])("in teams, %s", (_, events, flaw) => {
  expect(amongAllies(...events)).toBe(flaw);
});
