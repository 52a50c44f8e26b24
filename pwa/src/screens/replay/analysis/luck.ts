import type { Luck } from "../../../api/types";

/** Fair dice stray this far, one way or the other, for every third player. */
const ORDINARY = 1 / 6;
const RARE = 1 / 40;

export type Fortune = "ordinary" | "lucky" | "veryLucky" | "unlucky" | "veryUnlucky";

export function fortuneOf({ losses, expected_losses, tail_chance }: Luck): Fortune {
  if (tail_chance > ORDINARY) return "ordinary";
  if (losses < expected_losses) return tail_chance < RARE ? "veryLucky" : "lucky";
  return tail_chance < RARE ? "veryUnlucky" : "unlucky";
}

/** The N of "one game in N", to two figures: more would claim too much. */
export function oneIn({ tail_chance }: Luck): number {
  return Number(Math.round(1 / Math.max(tail_chance, 1e-9)).toPrecision(2));
}
