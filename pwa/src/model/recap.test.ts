import { expect, test } from "vitest";
import { board, move, seat } from "./positions.fixture";
import { recapOf } from "./recap";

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
