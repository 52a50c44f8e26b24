/** The one line that says whose turn it is and what to do next. */
import type { Game, Phase } from "../../../api/types";
import { seatName } from "../../../features/narration/words";
import { list } from "../../../i18n/format";
import { territoryName } from "../../../i18n/names";
import type { Picture } from "../../../model/picture";
import { t } from "../text";
import { type Draft, sourcesOf, stepOf, troopsLeft } from "./interaction";

/** What the viewer should do now. Undefined while there is nothing. */
export function instruction(game: Game, draft: Draft): string | undefined {
  const { legal, battle } = game;
  if (!legal) return undefined;
  const route = {
    source: territoryName(battle?.source ?? draft.source ?? ""),
    target: territoryName(battle?.target ?? draft.target ?? ""),
  };
  const count = troopsLeft(draft, legal);
  const step = stepOf(game);
  switch (step) {
    case "deploy":
      return t(legal.place?.army === game.viewer_seat ? "do.deploy" : "do.deployNeutral", {
        count: count || 1,
      });
    case "reinforce":
      return count > 0 ? t("do.reinforce", { count }) : t("do.confirm");
    case "attack":
    case "fortify":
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
