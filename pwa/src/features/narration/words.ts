/** What seats, cards, rounds and territories are called. */
import type { Seat } from "../../api/types";
import { isolated } from "../../i18n/bidi";
import { teamName, territoryName } from "../../i18n/names";
import type { Land } from "../../model/land";
import type { Picture } from "../../model/picture";
import { teamOf } from "../../model/teams";
import { isWild } from "../../model/territories";
import { t } from "./text";

export function seatName(seats: readonly Seat[], number: number): string {
  const seat = seats[number - 1];
  return seat?.kind === "SEAT_KIND_NEUTRAL" ? t("neutral") : (seat?.name ?? "");
}

export function cardName(card: string): string {
  return isWild(card) ? t("cards.wild") : territoryName(card);
}

export function describeRound(round: number, last: number): string {
  return round === 0 ? t("round.setup") : t(last > 0 ? "round.of" : "round", { round, last });
}

export function describeTerritory({ seats }: Picture, land: Land, id: string): string {
  const name = territoryName(id);
  if (land.owner(id) === 0) return t("territory.empty", { name });
  const team = teamOf(seats[land.owner(id) - 1]);
  const army = seatName(seats, land.owner(id));
  const owner = team ? `${isolated(army)} (${teamName(team)})` : army;
  const held = land.inFog(id)
    ? t("territory.fog", { name })
    : t("territory.held", { name, owner, count: land.troops(id) });
  const seen = land.lastSeen?.get(id);
  const old = seen && { round: seen.round, owner: seatName(seats, seen.owner), count: seen.troops };
  const capital = seats.some((seat) => seat.capital === id);
  return [held, old && t("territory.lastSeen", old), capital && t("territory.capital")]
    .filter(Boolean)
    .join(" ");
}
