import type { Game, GameSummary } from "../../../api/types";
import { isCalledOff } from "../../../model/calledOff";

/** A game that left the player's list by someone else's doing. */
export interface Loss {
  id: string;
  why: "removed" | "calledOff" | "unseated" | "gone";
  /** Who else sat there. */
  names: string[];
}

export function involves(game: Pick<GameSummary, "seats" | "host_player_id">, playerId: string) {
  return (
    game.host_player_id === playerId ||
    game.seats.some(
      (seat) => seat.player_id === playerId || seat.former_player_ids?.includes(playerId),
    )
  );
}

/** What to tell a player whose game this was. `now` is missing if the server no longer has it. */
export function lossOf(was: GameSummary, now: Game | undefined, playerId: string) {
  const names = was.seats
    .filter((seat) => /PLAYER|BOT/.test(seat.kind) && seat.player_id !== playerId)
    .map((seat) => seat.name);
  const loss = (why: Loss["why"]): Loss => ({ id: was.id, why, names });
  if (!involves(was, playerId) || !names.length) return undefined;
  if (!now) return loss("gone");
  if (now.removed?.some((guest) => guest.player_id === playerId)) return loss("removed");
  if (isCalledOff(now)) return now.host_player_id === playerId ? undefined : loss("calledOff");
  // In a lobby that has not removed the player, the player has left.
  return involves(now, playerId) || now.phase === "PHASE_LOBBY" ? undefined : loss("unseated");
}
