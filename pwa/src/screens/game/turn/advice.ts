/** The values that controls open on. The player can change every one. */
import type { Game, TradeOption } from "../../../api/types";
import type { Land } from "../../../model/land";
import { winChance } from "../../../model/odds";

/** How many of `most` troops should move on, given who is left facing the source. */
export function sensibleMove(land: Land, source: string, target: string, most: number): number {
  const threat = Math.max(0, ...land.enemies(source).map((id) => land.troops(id)));
  if (threat === 0) return most;
  if (land.enemies(target).length === 0) return 0;
  const spare = land.troops(source) - Math.min(threat, Math.ceil(land.troops(source) / 2));
  return Math.min(most, spare);
}

/** Most troops first, counting the bonus; among equals, wild cards stay in the hand. */
export function bestTrades(trades: readonly TradeOption[]): TradeOption[] {
  const worth = ({ troops, bonus_territories }: TradeOption) =>
    troops + (bonus_territories.length > 0 ? 2 : 0);
  const wilds = ({ cards }: TradeOption) => cards.filter((card) => card.startsWith("wild")).length;
  return [...trades].sort((a, b) => worth(b) - worth(a) || wilds(a) - wilds(b));
}

/** The pictured territory where two more troops are of most use: one on a border. */
export function bestBonus(land: Land, trade: TradeOption): string {
  const onBorder = trade.bonus_territories.find((id) => land.enemies(id).length > 0);
  return onBorder ?? trade.bonus_territories[0] ?? "";
}

/** The chance of a blitz, against the dice that the server says the defender would roll. */
export function attackChance(
  game: Game,
  land: Land,
  source: string,
  target: string,
  keep = 1,
): number {
  const defender = game.seats[land.owner(target) - 1];
  return winChance(land.troops(source) - keep, land.troops(target), defender?.defense_dice);
}
