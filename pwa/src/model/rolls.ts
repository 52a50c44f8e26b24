import type { DiceRolled, Move } from "../api/types";

export function rollsOf(move: Move): DiceRolled[] {
  return move.events.flatMap((event) => event.dice_rolled ?? []);
}

export function lossesOf(rolls: readonly DiceRolled[]): { attacker: number; defender: number } {
  return {
    attacker: rolls.reduce((sum, roll) => sum + roll.attacker_losses, 0),
    defender: rolls.reduce((sum, roll) => sum + roll.defender_losses, 0),
  };
}
