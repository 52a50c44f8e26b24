import type { Board, Game } from "../api/types";

const CLASSIC_SIZE = 42;

/** Whether a card can be drawn. On a small board the hands can hold them all. */
export function hasCardsLeft({ territories, wild_cards }: Board, { seats }: Game): boolean {
  // A capital's card is out of the deck.
  const pictured = territories.filter(
    ({ id, symbol }) =>
      symbol !== "SYMBOL_UNSPECIFIED" && !seats.some(({ capital }) => capital === id),
  ).length;
  const wild = wild_cards || Math.max(2, Math.floor((2 * territories.length) / CLASSIC_SIZE));
  return seats.reduce((held, { card_count }) => held + (card_count ?? 0), 0) < pictured + wild;
}
