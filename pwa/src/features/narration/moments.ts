import type { Seat } from "../../api/types";
import { continentName, territoryName } from "../../i18n/names";
import type { Moment } from "../../model/moments";
import { t } from "./text";
import { seatName } from "./words";

export function describeMoment(moment: Moment, seats: readonly Seat[]): string {
  const name = seatName(seats, moment.seat);
  if (moment.kind === "eliminated") return t("moment.out", { name });
  if (moment.kind === "capital") {
    return t("moment.capital", { name, target: territoryName(moment.territory) });
  }
  const { kind, continent, bonus } = moment;
  return t(`moment.${kind}`, { name, continent: continentName(continent), bonus });
}

export function describeSpoils(name: string, count: number): string {
  return count > 0 ? t("moment.cards", { name, count }) : "";
}

/** What the sentences about the move itself leave out. */
export function describeGains(moments: readonly Moment[], seats: readonly Seat[]): string[] {
  return moments.flatMap((each) => (each.kind === "eliminated" ? [] : describeMoment(each, seats)));
}
