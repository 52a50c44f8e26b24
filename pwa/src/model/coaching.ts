import type { Game, Seat } from "../api/types";
import { inGame } from "./seats";

/** A server of release 1 has no coach, and its seats lack this field. */
export function hasCoach({ seats }: Game): boolean {
  return seats[0]?.helped !== undefined;
}

/** Whether this seat gets hints in its turns: it must be the only one that is no built-in bot. */
export function getsHints(game: Game, seat: Seat | undefined): boolean {
  const [person, another] = game.seats.filter(({ kind }) => kind === "SEAT_KIND_PLAYER");
  const underWay = game.round > 0 && game.phase !== "PHASE_FINISHED";
  const alone = !!seat && person?.number === seat.number && !another && inGame(seat);
  return alone && underWay && hasCoach(game) && game.rules_version >= 2;
}
