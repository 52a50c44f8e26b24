import type { Move } from "../api/types";
import { HIDDEN } from "./fog";
import type { Picture } from "./picture";
import { lossesOf, rollsOf } from "./rolls";

interface Holding {
  owner: number;
  troops: number;
}

/** By territory, with the round in which it went out of sight. */
export type LastSeen = ReadonlyMap<string, Holding & { round: number }>;

/** What stood on each territory that has gone into the fog, by the viewer's log up to the picture. */
export function lastSeenIn(log: readonly Move[], { version, seats }: Picture): LastSeen {
  const inSight = new Map<string, Holding>();
  const gone = new Map<string, Holding & { round: number }>();
  for (const move of log.slice(0, version)) {
    for (const { territory, owner, troops } of move.changes) {
      if (owner === HIDDEN) {
        const last = afterConquest(move, territory, inSight.get(territory));
        if (last) gone.set(territory, { ...last, round: move.round });
      } else {
        inSight.set(territory, { owner, troops });
        gone.delete(territory);
      }
    }
  }
  return new Map([...gone].filter(([, { owner }]) => !seats[owner - 1]?.eliminated));
}

/** A lost battle is what hides a territory, so both its ends were seen as the battle left them. */
function afterConquest(move: Move, territory: string, before: Holding | undefined) {
  const conquest = move.events.find((event) => event.territory_conquered)?.territory_conquered;
  if (conquest?.target === territory) return { owner: move.turn_seat, troops: conquest.troops };
  if (!before || conquest?.source !== territory) return before;
  return { ...before, troops: before.troops - lossesOf(rollsOf(move)).attacker - conquest.troops };
}
