import { memoize } from "./memoize";

/** A board, or its drawing: both list the territories in board order. */
export interface Territories {
  territories: readonly { id: string }[];
}

const indexesOf = memoize(
  ({ territories }: Territories) => new Map(territories.map(({ id }, index) => [id, index])),
);

/** The territory's place in `owners` and `troops`, or -1. */
export function indexOf(board: Territories, territory: string): number {
  return indexesOf(board).get(territory) ?? -1;
}
