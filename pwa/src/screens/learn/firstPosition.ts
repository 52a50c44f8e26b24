import type { Position, Sparse } from "../../api/types";

/** An even deal, in board order. The learner moves first, and one weak Peru from a continent. */
export const FIRST_POSITION: Sparse<Position> = {
  owners: [
    2, 2, 2, 3, 2, 3, 2, 1, 1, 1, 2, 1, 1, 1, 3, 2, 2, 2, 1, 3, 1, 2, 1, 1, 1, 1, 2, 3, 3, 2, 3, 2,
    1, 3, 3, 3, 1, 3, 3, 2, 3, 3,
  ],
  troops: [
    3, 2, 3, 2, 3, 3, 2, 2, 3, 3, 1, 6, 3, 1, 2, 4, 2, 3, 3, 3, 4, 2, 2, 3, 2, 1, 3, 2, 3, 3, 2, 2,
    1, 3, 2, 3, 1, 2, 3, 2, 2, 3,
  ],
  turn_seat: 1,
};
