/** The one line that says whose turn it is and what to do next. */
import type { Game, Phase } from "../../../api/types";
import { seatName } from "../../../features/narration/words";
import { list } from "../../../i18n/format";
import { territoryName } from "../../../i18n/names";
import type { Land } from "../../../model/land";
import type { Picture } from "../../../model/picture";
import { t } from "../text";
import { type Draft, offersTrade, sourcesOf, stepOf, troopsLeft } from "./interaction";

/** The words before the instruction. In a game of two, a player rolls for the neutral army too. */
export function callToAct(game: Game, land: Land): string {
  if (stepOf(game) !== "defend") return t("yourTurn");
  return t(defendsNeutral(game, land) ? "neutralAttacked" : "underAttack");
}

export function defendsNeutral({ battle, viewer_seat }: Game, land: Land): boolean {
  return !!battle && land.owner(battle.target) !== viewer_seat;
}

/** The ally's territory that troops were last put on, or are about to be moved to. */
function giftOf({ seats, viewer_seat }: Game, land: Land, { placements, target }: Draft) {
  const chosen = placements.length > 0 ? placements.map(({ territory }) => territory) : [target];
  const allied = chosen.findLast((id) => id && land.isAllied(id, viewer_seat));
  return allied && { target: territoryName(allied), name: seatName(seats, land.owner(allied)) };
}

/** What the viewer should do now. Undefined while there is nothing. */
export function instruction(game: Game, land: Land, draft: Draft): string | undefined {
  const { legal, battle } = game;
  if (!legal) return undefined;
  const route = {
    source: territoryName(battle?.source ?? draft.source ?? ""),
    target: territoryName(battle?.target ?? draft.target ?? ""),
  };
  const count = troopsLeft(draft, legal);
  const step = stepOf(game);
  const gift = giftOf(game, land, draft);
  if (gift && step === "fortify") return t("do.fortify.gift", gift);
  if (gift && step === "reinforce") {
    return t(count > 0 ? "do.reinforce.gift" : "do.confirm.gift", { ...gift, left: count });
  }
  switch (step) {
    case "deploy":
      return t(legal.place?.army === game.viewer_seat ? "do.deploy" : "do.deployNeutral", {
        count: count || 1,
      });
    case "reinforce":
      if (offersTrade(legal, draft)) return t("do.mayTrade", { count });
      return count > 0 ? t("do.reinforce", { count }) : t("do.confirm");
    case "defend":
      return t(defendsNeutral(game, land) ? "do.defendNeutral" : "do.defend", route);
    case "attack":
    case "fortify":
      if (draft.onward) return t("do.route", { target: territoryName(draft.onward.at(-1) ?? "") });
      if (draft.keep && land.troops(draft.source ?? "") <= draft.keep)
        return t("do.attack.kept", { ...route, troops: land.troops(draft.source ?? "") });
      if (draft.target) return t(`do.${step}.go`, route);
      if (draft.source) return t(`do.${step}.target`, route);
      return t(sourcesOf(legal).length > 0 ? `do.${step}.source` : `do.${step}.none`);
    case "wait":
      return undefined;
    default:
      return t(`do.${step}`, route);
  }
}

const DOINGS = {
  PHASE_CLAIM: "doing.claim",
  PHASE_DEPLOY: "doing.deploy",
  PHASE_REINFORCE: "doing.reinforce",
  PHASE_ATTACK: "doing.attack",
  PHASE_DEFEND: "doing.attack",
  PHASE_OCCUPY: "doing.attack",
  PHASE_FORTIFY: "doing.fortify",
} as const satisfies Partial<Record<Phase, string>>;

/** What somebody else is doing in the picture on show. */
export function activity({ phase, seats, turn_seat }: Picture): string {
  if (phase === "PHASE_FINISHED") return t("doing.finished");
  if (!(phase in DOINGS)) return t("doing.capitals");
  return t(DOINGS[phase as keyof typeof DOINGS], { name: seatName(seats, turn_seat) });
}

/** Who or what the game waits for, when that is not the viewer. */
export function waitingFor(game: Game): string {
  if (game.phase === "PHASE_FINISHED") return activity(game);
  if (game.paused) return t("doing.paused");
  if (game.deserted) return t("doing.deserted");
  const names = list(game.waiting_for.map((seat) => seatName(game.seats, seat)));
  if (game.phase === "PHASE_DEFEND") return t("doing.defend", { names });
  return game.phase === "PHASE_CHOOSE_CAPITAL" ? t("doing.capital", { names }) : activity(game);
}
