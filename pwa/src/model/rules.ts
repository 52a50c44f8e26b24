/** The rules as the log tells them. */
import type { Move, Rules } from "../api/types";

/** The rules in force after these moves. */
export function rulesAfter(moves: readonly Move[]): Rules | undefined {
  const events = moves.flatMap((move) => move.events);
  const last = events.findLast((event) => event.rules_changed ?? event.game_created);
  return (last?.rules_changed ?? last?.game_created)?.rules;
}

/**
 * The rules when the player last sat down, set them or played by them. Saying yes to a rematch
 * does not count, since that can be done without seeing its lobby.
 */
export function agreedRules(moves: readonly Move[], playerId: string): Rules | undefined {
  const last = moves.findLastIndex(
    (move) =>
      move.player_id === playerId &&
      ((move.seat > 0 && move.actor === "ACTOR_PLAYER") ||
        isJoining(move) ||
        move.events.some((event) => event.rules_changed)),
  );
  return rulesAfter(moves.slice(0, Math.max(last, 0) + 1));
}

/** The command itself is a secret until the game has ended. */
function isJoining({ table_command, events }: Move): boolean {
  return !table_command && events.some((event) => event.seats_changed);
}

/** The round limit of a game that plays on after these moves: an announced last round is one. */
export function limitAfter(moves: readonly Move[]): number {
  const events = moves.flatMap((move) => move.events);
  const announced = events.findLast((event) => event.last_round_announced)?.last_round_announced;
  return announced?.round ?? rulesAfter(moves)?.round_limit ?? 0;
}
