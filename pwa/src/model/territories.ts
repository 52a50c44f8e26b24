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

/** What a table by territory has for one. An id may be "constructor", which every object has. */
export function entryFor<T>(table: Readonly<Record<string, T>> | undefined, territory: string) {
  return table && Object.hasOwn(table, territory) ? table[territory] : undefined;
}

/** No territory may have such an id, though one may be "wilderness". */
export function isWild(card: string): boolean {
  return /^wild_\d+$/.test(card);
}
