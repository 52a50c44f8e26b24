/** How far a seat has come toward winning. It only informs: the server says who has won. */
import type { Game, Mission } from "../../api/types";
import type { Land } from "../../model/land";

export interface Progress {
  kind: "continent" | "territories" | "strongholds" | "capitals" | "ownCapital" | "destroy";
  /** The continent's id, or the seat to destroy. */
  subject?: string | number;
  have: number;
  need: number;
  /** The territories still to take. */
  missing: string[];
}

export function progressOf(game: Game, land: Land, number: number): Progress[] {
  const seat = game.seats[number - 1];
  if (seat?.mission) return missionProgress(seat.mission, land, number);
  if (game.rules?.mode === "MODE_TWO_PLAYER") return [destroying(land, 3 - number)];
  if (game.rules?.mode === "MODE_CAPITALS") {
    const capitals = game.seats.flatMap(({ capital }) => capital || []);
    const all = { ...holding("capitals", capitals, land, number), need: game.capitals_to_win };
    return seat?.capital ? [all, holding("ownCapital", [seat.capital], land, number)] : [all];
  }
  return [
    {
      kind: "territories",
      have: land.heldBy(number).length,
      need: game.owners.length,
      missing: [],
    },
  ];
}

export function continentProgress(land: Land, seat: number, continent: string): Progress {
  return { ...holding("continent", land.within(continent), land, seat), subject: continent };
}

function missionProgress(
  { continents, territories, destroy_seat }: Mission,
  land: Land,
  seat: number,
): Progress[] {
  if (destroy_seat) return [destroying(land, destroy_seat)];
  if (territories) {
    const have = land.heldBy(seat).filter((id) => land.troops(id) >= territories.min_troops).length;
    return [
      {
        kind: territories.min_troops > 1 ? "strongholds" : "territories",
        have,
        need: territories.count,
        missing: [],
      },
    ];
  }
  const named = continents?.continents ?? [];
  const nearestOthers = land.board.continents
    .filter(({ id }) => !named.includes(id))
    .map(({ id }) => continentProgress(land, seat, id))
    .sort((a, b) => a.missing.length - b.missing.length)
    .slice(0, continents?.any_others ?? 0);
  return [...named.map((id) => continentProgress(land, seat, id)), ...nearestOthers];
}

function holding(
  kind: Progress["kind"],
  ids: readonly string[],
  land: Land,
  seat: number,
): Progress {
  const missing = ids.filter((id) => land.owner(id) !== seat);
  return { kind, have: ids.length - missing.length, need: ids.length, missing };
}

function destroying(land: Land, victim: number): Progress {
  const missing = land.heldBy(victim);
  const need = land.board.territories.length;
  return { kind: "destroy", subject: victim, have: need - missing.length, need, missing };
}
