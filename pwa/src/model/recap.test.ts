import { expect, test } from "vitest";
import { board, move, seat } from "./positions.fixture";
import { hasNews, recapOf } from "./recap";

const holds = (territory: string, owner: number, troops: number) => ({ territory, owner, troops });

const log = [
  move([], {
    version: 1,
    seats: [seat(1), seat(2)],
    changes: [holds("peru", 1, 4), holds("siam", 1, 2), holds("brazil", 2, 9)],
  }),
  move([], { version: 2, turn_seat: 2 }),
  move([], { version: 3, turn_seat: 2, changes: [holds("peru", 2, 3)] }),
  move([], { version: 4, turn_seat: 1 }),
  move([], { version: 5, turn_seat: 1, changes: [holds("siam", 1, 7)] }),
];

test("the recap runs from the end of the seat's last turn to the start of this one", () => {
  const recap = recapOf(board, log, 1);
  expect(recap?.moves.map(({ version }) => version)).toEqual([3, 4]);
  expect(recap).toMatchObject({
    lost: [{ seat: 2, territories: ["peru"] }],
    troopsLost: 4,
    swings: [
      { seat: 1, change: -1 },
      { seat: 2, change: 1 },
    ],
  });
});

test("the seat that opens the game has nothing to catch up on", () => {
  expect(recapOf(board, log.slice(0, 1), 1)).toBeUndefined();
});

/** Ada holds Greenland and Australia, and the moves of the others follow. */
function since(...changes: ReturnType<typeof holds>[]) {
  const australia = ["indonesia", "new_guinea", "western_australia", "eastern_australia"];
  const laid = ["greenland", ...australia].map((id) => holds(id, 1, 2));
  const moves = [
    move([], { seats: [seat(1), seat(2), seat(3)], changes: laid }),
    move([], { turn_seat: 2 }),
    ...changes.map((change) =>
      move(change.owner === 1 ? [] : [{ territory_conquered: { target: change.territory } }], {
        turn_seat: 2,
        changes: [change],
      }),
    ),
    move([], { turn_seat: 1 }),
  ];
  return recapOf(board, moves, 1);
}

test("Bo took Greenland from Ada, even if Cy then took it from Bo", () => {
  const recap = since(holds("greenland", 2, 3), holds("greenland", 3, 1));
  expect(recap?.lost).toEqual([{ seat: 2, territories: ["greenland"] }]);
});

test("a lost continent is told once", () => {
  const recap = since(holds("indonesia", 2, 3), holds("new_guinea", 2, 1));
  expect(recap?.moments).toEqual([{ kind: "lost", seat: 1, continent: "australia", bonus: 2 }]);
});

test("there is news only when land was lost or a seat fell", () => {
  const recaps = [since(), since(holds("greenland", 1, 1)), since(holds("greenland", 2, 1))];
  expect(recaps.map((recap) => recap && hasNews(recap))).toEqual([false, false, true]);
});
