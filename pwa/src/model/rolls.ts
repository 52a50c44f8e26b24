import type { DiceRolled, Move } from "../api/types";
import { HIDDEN } from "./fog";

export function rollsOf(move: Move): DiceRolled[] {
  return move.events.flatMap((event) => event.dice_rolled ?? []);
}

/** -1 for an end in the fog. */
export function lossesOf(rolls: readonly DiceRolled[]): { attacker: number; defender: number } {
  const total = (losses: number[]) =>
    losses.includes(HIDDEN) ? HIDDEN : losses.reduce((sum, lost) => sum + lost, 0);
  return {
    attacker: total(rolls.map((roll) => roll.attacker_losses)),
    defender: total(rolls.map((roll) => roll.defender_losses)),
  };
}
