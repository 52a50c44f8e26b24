import type { Receipt } from "../../api/receipts";
import type { Game, Move } from "../../api/types";
import { commitmentOf, drawer } from "./derivation";

export type Verdict =
  /** The seed is not the one that was promised. */
  | { kind: "seed" }
  /** What this browser mixed in is not in the log. */
  | { kind: "entropy" }
  | { kind: "roll"; version: number; logged: number[]; due: number[] }
  | { kind: "fair"; dice: number; witness: Witness };

/**
 * How much this browser knows first-hand: nothing, the commitment, that its own entropy went in,
 * or that its entropy went in last, so that nothing else could be picked to suit it.
 */
export type Witness = "none" | "saw" | "mixed" | "last";

/** Dice between two pauses, in which the page can draw and answer taps. */
const DICE_AT_A_TIME = 1500;

/** Rolls every die of a finished game again, from its seed, and compares with the log. */
export async function checkDice(
  { seed, seed_commitment }: Pick<Game, "seed" | "seed_commitment">,
  moves: readonly Move[],
  receipt: Receipt | undefined,
): Promise<Verdict> {
  const promised = [seed_commitment, receipt?.commitment ?? seed_commitment];
  if (!/^[0-9a-f]{64}$/.test(seed) || promised.some((hash) => hash !== commitmentOf(seed))) {
    return { kind: "seed" };
  }
  const entropy = moves.flatMap(({ events }) =>
    events.flatMap((e) => e.entropy_added?.entropy ?? []),
  );
  if (receipt?.entropy.some((own) => !entropy.includes(own))) return { kind: "entropy" };

  const opening = drawer(seed, entropy, "opening");
  const battle = drawer(seed, entropy, "dice");
  const throwOf = (logged: number[]) => logged.map(() => battle(6) + 1).sort((a, b) => b - a);
  let dice = 0;
  let pausedAt = 0;
  for (const { version, events } of moves) {
    for (const { opening_rolled: first, dice_rolled: roll } of events) {
      const logged = roll ? [...roll.attack, ...roll.defense] : (first?.dice ?? []);
      const due = roll
        ? [...throwOf(roll.attack), ...throwOf(roll.defense)]
        : logged.map(() => opening(6) + 1);
      if (due.join() !== logged.join()) return { kind: "roll", version, logged, due };
      dice += logged.length;
    }
    if (dice - pausedAt > DICE_AT_A_TIME) {
      pausedAt = dice;
      await new Promise((resume) => setTimeout(resume));
    }
  }
  return { kind: "fair", dice, witness: witnessOf(receipt, entropy) };
}

function witnessOf(receipt: Receipt | undefined, entropy: readonly string[]): Witness {
  if (!receipt) return "none";
  if (receipt.entropy.length === 0) return "saw";
  return receipt.entropy.includes(entropy.at(-1) ?? "") ? "last" : "mixed";
}
