/** The values that controls open on. The player can change every one. */
import type { TradeOption } from "../../../api/types";
import type { Land } from "../../../model/land";
import { isWild } from "../../../model/territories";

/** The troops that a territory can do without: it keeps a match for its strongest enemy, up to half. */
export function spareTroops(land: Land, source: string): number {
  const threat = Math.max(1, ...land.threats(source).map((id) => land.troops(id)));
  return land.troops(source) - Math.min(threat, Math.ceil(land.troops(source) / 2));
}

/** How many of `most` troops should follow a conquest. None go from a border into a dead end. */
export function sensibleMove(land: Land, source: string, target: string, most: number): number {
  if (!land.onFront(source)) return most;
  return land.onFront(target) ? Math.min(most, spareTroops(land, source)) : 0;
}

/** Most troops first, counting the bonus; among equals, wild cards stay in the hand. */
export function bestTrades(trades: readonly TradeOption[]): TradeOption[] {
  const worth = ({ troops, bonus_territories }: TradeOption) =>
    troops + (bonus_territories.length > 0 ? 2 : 0);
  const wilds = ({ cards }: TradeOption) => cards.filter(isWild).length;
  return [...trades].sort((a, b) => worth(b) - worth(a) || wilds(a) - wilds(b));
}

/** The pictured territory where two more troops are of most use: one on a border. */
export function bestBonus(land: Land, trade: TradeOption): string {
  const onBorder = trade.bonus_territories.find((id) => land.onFront(id));
  return onBorder ?? trade.bonus_territories[0] ?? "";
}
