import type { Seat } from "../../api/types";
import { HIDDEN, isSeenWhole } from "../../model/fog";
import { holdingsOf, type Picture } from "../../model/picture";

export const UNKNOWN = "?";

/** A count that the fog may have cut short is only the least that there is. */
export function countText(seen: number, whole: boolean): string {
  if (whole) return String(seen);
  return seen > 0 ? `${seen}+` : UNKNOWN;
}

export function holdingsText(picture: Picture, seat: Seat) {
  const { territories, troops, income } = holdingsOf(picture, seat);
  const whole = isSeenWhole(picture, seat);
  const unpaid = seat.eliminated || seat.resigned;
  return {
    territories: countText(territories, whole),
    troops: countText(troops, whole),
    income: unpaid ? "0" : seat.income === HIDDEN ? UNKNOWN : String(income),
  };
}
