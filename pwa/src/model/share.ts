import type { Game } from "../api/types";

/** The territories that win by `Rules.win_percent`, or 0. Only a seat is told so by the server. */
export function shareToWin({ rules, owners, progress }: Game): number {
  if (!rules?.win_percent) return 0;
  return progress[0]?.need ?? Math.ceil((owners.length * rules.win_percent) / 100);
}
