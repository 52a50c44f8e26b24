import { Refusal } from "../../../api/refusal";
import type { Game, Reason } from "../../../api/types";
import { describeTerritory } from "../../../features/narration/words";
import { territoryName } from "../../../i18n/names";
import { refusalText } from "../../../i18n/refusals";
import type { Land } from "../../../model/land";
import { t } from "../text";
import { barrier } from "./barriers";
import { type Draft, stepOf } from "./interaction";
import { pathOf } from "./route";

/** Why a tap on this territory did nothing, with the cure where there is one. */
export function objection(game: Game, land: Land, draft: Draft, territory: string): string {
  const name = territoryName(territory);
  const mine = land.owner(territory) === game.viewer_seat;
  const source = draft.source ?? "";
  const unreached = (reason: Reason, from: string) =>
    barrier(land, [from], territory) ?? refused(reason, { source: from, target: territory });
  const tooWeak = land.approaches(territory).some((id) => land.owner(id) === game.viewer_seat);
  const outOfReach = () =>
    barrier(land, land.heldBy(game.viewer_seat), territory) ?? t("why.outOfReach", { name });
  const [step, allied] = [stepOf(game), land.isAllied(territory, game.viewer_seat)];
  if (step === "attack" || step === "occupy") {
    if (allied) return refused("ALLIED_TERRITORY", { territory });
    if (land.inFog(territory)) return t(draft.target ? "why.routeFog" : "why.fog", { name });
  }
  switch (step) {
    case "claim":
      return refused("TERRITORY_TAKEN", { territory });
    case "deploy":
    case "reinforce":
      if (game.legal?.place?.territories.includes(territory)) return t("why.allPlaced");
      return game.legal?.place?.army === game.viewer_seat
        ? refused("NOT_YOUR_TERRITORY", { territory })
        : refused("NOT_NEUTRAL_TERRITORY", { territory });
    case "capital":
      return refused("NOT_YOUR_TERRITORY", { territory });
    case "attack":
      if (draft.onward) {
        const head = pathOf(draft).at(-1) ?? "";
        if (mine) return t("why.route");
        return land.neighbors(head).includes(territory)
          ? t("why.routeTooLong")
          : unreached("NOT_ADJACENT", head);
      }
      if (mine) {
        if (land.troops(territory) < 2) return t("why.oneTroop", { name });
        const [threat] = land.threats(territory);
        return (threat && barrier(land, [territory], threat)) || t("why.noEnemies", { name });
      }
      if (tooWeak) return barrier(land, [source], territory) ?? t("why.weakNeighbors", { name });
      return source ? unreached("NOT_ADJACENT", source) : outOfReach();
    case "fortify":
      if (allied && !source) return t("why.allySource", { name });
      if (!mine && !allied) return refused("NOT_YOUR_TERRITORY", { territory });
      if (!source) return whyStuck(land, territory);
      if (game.rules?.fortify === "FORTIFY_RULE_ADJACENT") return unreached("NOT_ADJACENT", source);
      return barrier(land, land.reach(source), territory) ?? unreached("NOT_CONNECTED", source);
    case "trade":
      return t("why.trade");
    case "occupy":
      if (mine) return t("why.occupy");
      return tooWeak ? t("why.weakNeighbors", { name }) : outOfReach();
    case "defend":
      return t("why.defend");
    case "wait":
      return game.paused
        ? refused("GAME_PAUSED", {})
        : `${t("why.wait")} ${describeTerritory(game, land, territory)}`;
  }
}

/** Why no fortification can start from a territory of one's own. */
function whyStuck(land: Land, territory: string): string {
  const name = territoryName(territory);
  if (land.troops(territory) < 2) return t("why.oneTroop", { name });
  const friend = land.approaches(territory).find((id) => land.owner(id) === land.owner(territory));
  return (friend && barrier(land, [territory], friend)) || t("why.cutOff", { name });
}

function refused(reason: Reason, metadata: Record<string, string>): string {
  return refusalText(new Refusal(reason, "", metadata));
}
