import type { Game } from "../api/types";

/** It ended in the lobby. */
export function isCalledOff({ phase, owners, winners }: Game): boolean {
  return phase === "PHASE_FINISHED" && !owners.some(Boolean) && winners.length === 0;
}
