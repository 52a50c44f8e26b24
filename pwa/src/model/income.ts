import type { Board, Move } from "../api/types";

export interface Income {
  /** Troops for territories. 0 after a trade in the middle of a turn. */
  territories: number;
  continents: { id: string; bonus: number }[];
  cards: number;
}

/** Where the troops to place came from, read off the end of the log. */
export function incomeOf(board: Board, log: readonly Move[]): Income {
  const opening = log.findLastIndex((move) =>
    move.events.some((event) => event.turn_started ?? event.dice_rolled),
  );
  const events = log.slice(Math.max(opening, 0)).flatMap((move) => move.events);
  // When the clock ends a turn, one move holds the end of that turn and the start of the next.
  const since = events.slice(
    Math.max(
      events.findLastIndex((event) => event.turn_started),
      0,
    ),
  );
  const start = since[0]?.turn_started;
  const continents = board.continents.filter(({ id }) => start?.continents.includes(id));
  return {
    territories: continents.reduce((left, { bonus }) => left - bonus, start?.troops ?? 0),
    continents,
    cards: since.reduce((sum, event) => sum + (event.cards_traded?.troops ?? 0), 0),
  };
}
