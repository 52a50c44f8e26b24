import { expect, test } from "vitest";
import { lastSeenIn } from "./lastSeen";
import { momentsOf } from "./moments";
import { advance, pictureAfter } from "./picture";
import { board, inFog, move, roll } from "./positions.fixture";
import { recapOf } from "./recap";
import { lossesOf, rollsOf } from "./rolls";

const { game, land } = inFog("peru:3 japan:2", "mongolia:9");
const hide = (territory: string) => ({ territory, owner: -1, troops: -1 });
const changes = board.territories.map(({ id }) => ({
  territory: id,
  owner: land.owner(id),
  troops: land.troops(id),
}));
/** Bo takes Japan, and Ada no longer sees that corner of the world. */
const log = [
  move([], { version: 1, changes, seats: game.seats }),
  move([], { version: 2, turn_seat: 2 }),
  move(
    [
      roll("mongolia", "japan", 1, 2),
      { territory_conquered: { source: "mongolia", target: "japan", troops: 3 } },
    ],
    { version: 3, turn_seat: 2, changes: ["japan", "mongolia", "kamchatka"].map(hide) },
  ),
  move([], { version: 4, round: 2 }),
];

test("a territory that was lost into the fog is still put down to its conqueror", () => {
  expect(recapOf(board, log, 1)).toMatchObject({
    lost: [{ seat: 2, territories: ["japan"] }],
    swings: [{ seat: 1, change: -1 }],
  });
});

test("what went into the fog is remembered as the battle left it, and not before it did", () => {
  expect(Object.fromEntries(lastSeenIn(log, pictureAfter(board, log)))).toEqual({
    japan: { owner: 2, troops: 3, round: 1 },
    mongolia: { owner: 2, troops: 5, round: 1 },
    kamchatka: { owner: 3, troops: 1, round: 1 },
  });
  expect(lastSeenIn(log, pictureAfter(board, log.slice(0, 2))).size).toBe(0);
  const again = [...log, move([], { version: 5, changes })];
  expect(lastSeenIn(again, pictureAfter(board, again)).size).toBe(0);
});

test("a seat that falls in the fog is a moment, and the fog loses no continent", () => {
  const before = { ...game, turn_seat: 2 };
  const fall = { seat_eliminated: { seat: 3, by_seat: 2, card_count: 1 } };
  const lifted = { territory_conquered: { source: "siam", target: "indonesia", troops: 1 } };
  for (const played of [move([fall]), move([lifted, fall])]) {
    expect(momentsOf(board, played, before, advance(board, before, played))).toEqual([
      { kind: "eliminated", seat: 3, by: 2, cards: 1 },
    ]);
  }
});

test("hidden losses do not add up", () => {
  const blitz = move([roll("", "brazil", -1, 1), roll("", "brazil", -1, 2)]);
  expect(lossesOf(rollsOf(blitz))).toEqual({ attacker: -1, defender: 3 });
});
