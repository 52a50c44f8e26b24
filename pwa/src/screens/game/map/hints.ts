import type { Game } from "../../../api/types";
import type { Draft, Step } from "../turn/interaction";

/** By then the player has been through every step twice. Cards come later, and are still explained. */
const LAST_HINTED_ROUND = 2;

/** The hint that teaches the step at hand, in a first game. */
export function hintFor(step: Step, game: Game, draft: Draft) {
  if (game.legal?.trades.length && !draft.keepsCards && game.viewer_seat === game.turn_seat) {
    if (step === "wait" || game.round > 6) return undefined;
    return step === "trade" ? "hint.mustTrade" : "hint.trade";
  }
  if (game.round > LAST_HINTED_ROUND) return undefined;
  switch (step) {
    case "reinforce":
      if (draft.placements.length > 0) return "hint.confirm";
      return game.rules?.team_size ? "hint.reinforceTeam" : "hint.reinforce";
    case "attack":
      if (draft.target) return "hint.battle";
      if (game.card_earned) return "hint.carryOn";
      return draft.source ? "hint.target" : "hint.source";
    case "claim":
    case "deploy":
    case "occupy":
    case "fortify":
      return `hint.${step}` as const;
    default:
      return undefined;
  }
}
