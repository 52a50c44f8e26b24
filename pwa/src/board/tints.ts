/** As many as the style sheets define. */
const TINTS = 6;

/** Which tint a continent wears. They are handed out in board order. */
export function tintOf(
  board: { continents: readonly { id: string }[] },
  continent: string,
): number {
  return board.continents.findIndex(({ id }) => id === continent) % TINTS;
}
