import type { Seat } from "../api/types";

/** The names of the players that this page has shown, which a translator must leave alone. */
export const shownNames = new Set<string>();

export function noteNames(people: readonly (Pick<Seat, "name"> & Partial<Seat>)[]): void {
  for (const { name, kind } of people) {
    if (name && kind !== "SEAT_KIND_NEUTRAL") shownNames.add(name);
  }
}
