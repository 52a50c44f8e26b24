/** "End attack" is not sent until the turn ends or the card is asked for, so it can be taken back. */
import type { Game } from "../../../api/types";
import { hasCardsLeft } from "../../../model/deck";
import type { Land } from "../../../model/land";
import { sourcesOf, targetsOf } from "./interaction";
import { prospect } from "./route";

const SURE = 0.9;

export function turnOf({ round, turn_seat }: Game): string {
  return `${round}:${turn_seat}`;
}

/** The game as the server will have it once the attack has ended, but for the card. */
export function withAttackEnded(game: Game, land: Land): Game {
  if (!game.legal?.end_attack) return game;
  const held = land.heldBy(game.turn_seat);
  const friendly = land.board.territories
    .map(({ id }) => id)
    .filter((id) => land.owner(id) === game.turn_seat || land.isAllied(id, game.turn_seat));
  const adjacent = game.rules?.fortify === "FORTIFY_RULE_ADJACENT";
  // One step beyond the chain, since a fortification may end on an ally's territory.
  const reach = (source: string) =>
    new Set([source, ...(adjacent ? [] : land.reach(source))].flatMap((id) => land.neighbors(id)));
  const fortifications = held
    .filter((source) => land.troops(source) > 1)
    .map((source) => {
      const reached = reach(source);
      return {
        sources: [source],
        targets: friendly.filter((id) => id !== source && reached.has(id)),
      };
    })
    .filter(({ targets }) => targets.length > 0);
  const legal = { ...game.legal, attacks: [], end_attack: false, fortifications };
  return { ...game, phase: "PHASE_FORTIFY", legal };
}

/** The best attack, if it is all but sure to earn a card that the turn has not earned yet. */
export function sureCard(game: Game, land: Land) {
  const { legal, card_earned } = game;
  if (!legal?.end_attack || card_earned || !hasCardsLeft(land.board, game)) return undefined;
  return sourcesOf(legal)
    .flatMap((source) =>
      targetsOf(legal, source).map((target) => {
        const { chance } = prospect(game, land, { source }, target);
        return { source, target, chance };
      }),
    )
    .sort((a, b) => b.chance - a.chance)
    .find(({ chance }) => chance >= SURE);
}
