/** Holds a final log to what this browser sent, and was shown, before the game ended. */
import {
  boardOf,
  diceOf,
  ENDS,
  endOf,
  fingerprint,
  outcomeOf,
  type Sightings,
  sawDice,
  type Track,
} from "../../api/feed/sightings";
import type { Receipt } from "../../api/receipts";
import type { Move } from "../../api/types";
import type { Picture } from "../../model/picture";
import { same } from "./faces";
import type { Fault, Flaw } from "./fault";

/**
 * How much this browser knows of how the dice were fixed: nothing, the commitment (from after the
 * start, or from some time), that its own entropy went in, or that it had the last word.
 */
export type Witness = "none" | "late" | "saw" | "mixed" | "last";

/** A log's rolls: all, those seen as they were made, and those read later but before the end. */
export interface Rolls {
  all: number;
  live: number;
  read: number;
  /** Those of the seen ones of which the fog hid one side's dice. */
  half: number;
}

export function witnessOf(receipt: Receipt | undefined, entropy: readonly string[]): Witness {
  if (!receipt) return "none";
  const own = receipt.entropy.at(-1);
  if (!own) return receipt.late ? "late" : "saw";
  // Being last in the list is not enough: the server could slip in a piece to suit this one.
  const lastWord = receipt.after && !receipt.unanswered && same(entropy, [...receipt.after, own]);
  return lastWord ? "last" : "mixed";
}

/** `terms` are the seed's true commitment, and then the log's entropy. */
export function termsFault(
  terms: readonly string[],
  receipt: Receipt | undefined,
  seen: Sightings | undefined,
): Fault | undefined {
  const [commitment, ...entropy] = terms;
  const changed = seen?.terms.findIndex((_, i) => differs(seen, seen.terms, i, [terms[i]])) ?? -1;
  if (changed === 0 || (receipt && receipt.commitment !== commitment)) return { kind: "seed" };
  if (receipt?.entropy.some((own) => !entropy.includes(own))) return { kind: "ownEntropy" };
  const followed = receipt?.started && receipt.entropy.at(-1) !== entropy.at(-1);
  return followed || changed > 0 ? { kind: "entropy" } : undefined;
}

export function sightingFlaw(seen: Sightings, move: Move, after: Picture): Flaw | undefined {
  const [index, dice] = [move.version - 1, diceOf(move)];
  if (differs(seen, seen.dice, index, dice)) {
    if (dice.length === 0) return { kind: "seen.removed" };
    return { kind: seen.dice[index] === 0 ? "seen.added" : "seen.dice" };
  }
  if (ENDS.some((end) => differs(seen, seen[end] ?? [], index, endOf(move, end)))) {
    return { kind: dice.length === 0 ? "seen.removed" : "seen.dice" };
  }
  if (differs(seen, seen.outcomes, index, outcomeOf(move))) return { kind: "seen.outcome" };
  return differs(seen, seen.boards, index, boardOf(after)) ? { kind: "seen.board" } : undefined;
}

export function lastSeen({ dice, boards, attacks = [], defenses = [] }: Sightings): number {
  return Math.max(dice.length, boards.length, attacks.length, defenses.length);
}

export function countRolls(moves: readonly Move[], seen: Sightings | undefined): Rolls {
  const rolls = { all: 0, live: 0, read: 0, half: 0 };
  for (const [index, { events }] of moves.entries()) {
    const count = events.filter((event) => event.dice_rolled ?? event.opening_rolled).length;
    rolls.all += count;
    if (!seen || !sawDice(seen, index)) continue;
    rolls[seen.live[index] ? "live" : "read"] += count;
    if (!seen.attacks?.[index] !== !seen.defenses?.[index]) rolls.half += count;
  }
  return rolls;
}

function differs({ key }: Sightings, track: Track, index: number, facts: unknown[]): boolean {
  const print = track[index];
  return typeof print === "number" && print !== fingerprint(key, facts);
}
