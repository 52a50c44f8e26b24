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

export function handoverOf(game: Game, mine: readonly Seat[]): Handover {
  if (mine.length < 2 || game.phase === "PHASE_FINISHED") return undefined;
  const { viewer_seat: viewer, waiting_for: waiting } = game;
  const [only, another] = mine.filter(inGame);
  if (!another) return only && only.number !== viewer ? { view: only.number } : undefined;
  if (waiting.includes(viewer)) return undefined;
  const next = mine.find((seat) => waiting.includes(seat.number) && !seat.away);
  if (!next)
    return viewer === 0 || (viewer === game.turn_seat && game.round > 0) ? undefined : { view: 0 };
  return game.has_secrets ? { cover: next } : { view: next.number };
}
