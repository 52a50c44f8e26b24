import { stored } from "../platform/storage";
import type { Game } from "./types";

const MOST_RECEIPTS = 500;

/** What this browser saw of a game's dice before they were rolled, and what it mixed in. */
export interface Receipt {
  commitment: string;
  entropy: string[];
}

const receipts = stored<(Receipt & { game: string })[]>("receipts", []);

export function receipt(gameId: string): Receipt | undefined {
  return receipts.value.find((kept) => kept.game === gameId);
}

/** The first commitment seen stands: one that changed later is what the check must catch. */
export function keepReceipt(game: Game, entropy?: string): void {
  const kept = receipt(game.id);
  if (game.phase === "PHASE_FINISHED" || (kept && !entropy)) return;
  receipts.value = [
    {
      game: game.id,
      commitment: kept?.commitment ?? game.seed_commitment,
      entropy: [...(kept?.entropy ?? []), ...(entropy ? [entropy] : [])],
    },
    ...receipts.value.filter((other) => other !== kept).slice(0, MOST_RECEIPTS - 1),
  ];
}
