import { HIDDEN } from "../api/secrets";
import type { Seat } from "../api/types";

export { HIDDEN };

/** Whether any territory is out of sight, so that a rival may hold more than is seen. */
export function isFoggy({ owners }: { owners: readonly number[] }): boolean {
  return owners.includes(HIDDEN);
}

export function seesNothing({ owners }: { owners: readonly number[] }): boolean {
  return owners.length > 0 && owners.every((owner) => owner === HIDDEN);
}

/** Whether all that the seat holds is in sight. The viewer is told the income of just its own side. */
export function isSeenWhole(picture: { owners: readonly number[] }, seat: Seat): boolean {
  return seat.eliminated || !isFoggy(picture) || (seat.income !== HIDDEN && !seat.resigned);
}
