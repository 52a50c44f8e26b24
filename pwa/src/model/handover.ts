/** Pass-and-play: who should have the phone, and whose secrets it may show. */

import type { Game, Seat } from "../api/types";
import { inGame } from "./seats";

export type Handover =
  /** The phone shows the right seat. */
  | undefined
  /** Show this seat at once: 0 hides everybody's secrets. */
  | { view: number }
  /** Keep covered until this seat's player has the phone. */
  | { cover: Seat };

/** `holder` is the seat whose player has said that it has the phone, or 0. */
export function handoverOf(game: Game, mine: readonly Seat[], holder: number): Handover {
  if (mine.length < 2) return undefined;
  const due = dueSeat(game, mine);
  if (due && game.has_secrets) return due.number === holder ? undefined : { cover: due };
  const view = due?.number ?? 0;
  return view === game.viewer_seat ? undefined : { view };
}

/** The seat that should have the phone, if any should. */
export function dueSeat(game: Game, mine: readonly Seat[]): Seat | undefined {
  if (game.phase === "PHASE_FINISHED") return undefined;
  const playing = mine.filter(inGame);
  if (playing.length < 2) return playing[0];
  const present = playing.filter((seat) => !seat.away);
  const awaited = present.filter(({ number }) => game.waiting_for.includes(number));
  const viewer = present.find(({ number }) => number === game.viewer_seat);
  if (viewer && awaited.includes(viewer)) return viewer;
  return awaited[0] ?? (viewer?.number === game.turn_seat && game.round > 0 ? viewer : undefined);
}
