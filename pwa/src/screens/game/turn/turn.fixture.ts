import type { Game } from "../../../api/types";
import { legal, position } from "../../../model/positions.fixture";

/** Seat 1 may attack, from wherever it has the troops. */
export function attacking(mine: string, theirs = "", more: Partial<Game> = {}) {
  const { game, land } = position(mine, theirs, more);
  const attacks = land
    .heldBy(1)
    .filter((id) => land.troops(id) > 1)
    .map((id) => ({ sources: [id], targets: land.enemies(id) }));
  return { land, game: { ...game, legal: legal({ attacks, end_attack: true, end_turn: true }) } };
}

/** Seat 1 has taken the second territory that it names from the first. */
export function occupying(mine: string, theirs = "") {
  const [source = "", target] = mine.match(/[a-z_]+/g) ?? [];
  const { game, land } = position(mine, theirs, { phase: "PHASE_OCCUPY" });
  const options = legal({ occupy_troops: land.troops(source) - 1 });
  return { land, game: { ...game, battle: { source, target }, legal: options } as Game };
}
