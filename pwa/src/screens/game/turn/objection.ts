import { Refusal } from "../../../api/refusal";
import type { Game, Reason } from "../../../api/types";
import { describeTerritory } from "../../../features/narration/words";
import { territoryName } from "../../../i18n/names";
import { refusalText } from "../../../i18n/refusals";
import type { Land } from "../../../model/land";
import { t } from "../text";
import { type Draft, stepOf } from "./interaction";
import { pathOf } from "./route";

/** Why a tap on this territory did nothing, with the cure where there is one. */
export function objection(game: Game, land: Land, draft: Draft, territory: string): string {
  const name = territoryName(territory);
  const mine = land.owner(territory) === game.viewer_seat;
  const source = draft.source ?? "";
  switch (stepOf(game)) {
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
          : refused("NOT_ADJACENT", { source: head, target: territory });
      }
      if (mine) return t(land.troops(territory) < 2 ? "why.oneTroop" : "why.noEnemies", { name });
      if (land.neighbors(territory).some((id) => land.owner(id) === game.viewer_seat)) {
        return t("why.weakNeighbors", { name });
      }
      return source
        ? refused("NOT_ADJACENT", { source, target: territory })
        : t("why.outOfReach", { name });
    case "fortify":
      if (!mine) return refused("NOT_YOUR_TERRITORY", { territory });
      if (!source) return t(land.troops(territory) < 2 ? "why.oneTroop" : "why.cutOff", { name });
      return refused(
        game.rules?.fortify === "FORTIFY_RULE_ADJACENT" ? "NOT_ADJACENT" : "NOT_CONNECTED",
        {
          source,
          target: territory,
        },
      );
    case "trade":
      return t("why.trade");
    case "occupy":
      if (mine) return t("why.occupy");
      return land.enemies(territory).some((id) => land.owner(id) === game.viewer_seat)
        ? t("why.weakNeighbors", { name })
        : t("why.outOfReach", { name });
    case "defend":
      return t("why.defend");
    case "wait":
      return game.paused
        ? refused("GAME_PAUSED", {})
        : `${t("why.wait")} ${describeTerritory(game, land, territory)}`;
  }
}

function refused(reason: Reason, metadata: Record<string, string>): string {
  return refusalText(new Refusal(reason, "", metadata));
}
