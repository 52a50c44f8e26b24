import type { DiceRolled, Event, Game, TroopsMoved, TroopsPlaced } from "../../api/types";
import { areAllies, type Member } from "../../model/teams";
import { indexOf, type Territories } from "../../model/territories";
import type { Flaw } from "./fault";

const MOST_ATTACK_DICE = 3;
const MOST_DEFENSE_DICE = 2;
const PICTURED_BONUS = 2;

interface Holding {
  readonly id: string;
  owner: number;
  troops: number;
}

/** Counts the troops from a game's events alone, so that each one is accounted for. */
export class Ledger {
  private readonly holdings: Holding[];
  /** Troops still to place, by seat. A seat that has no entry has `startingTroops`. */
  private readonly reserves = new Map<number, number>();
  private startingTroops = 0;
  /** The roll that took a territory's last defender, until its conquest. */
  private decisive?: DiceRolled;

  private members: Member[] = [];
  /** Until the first turn, troops stay with their own army. */
  private inPlay = false;

  constructor(private readonly board: Territories) {
    this.holdings = board.territories.map(({ id }) => ({ id, owner: 0, troops: 0 }));
  }

  follow(event: Event): Flaw | undefined {
    if (event.territory_conquered) return this.conquer(event.territory_conquered);
    if (this.decisive) return { kind: "unconquered", territory: this.decisive.target };
    if (event.dice_rolled) return this.fight(event.dice_rolled);
    if (event.troops_moved) return this.move(event.troops_moved);
    if (event.troops_placed) return this.place(event.troops_placed);
    const { territory_claimed: claim, cards_traded: trade, turn_started: turn } = event;
    const { territories_dealt: deal, position_laid: position } = event;
    if (claim) return this.settle(claim.territory, claim.seat, 1);
    if (deal) return this.lay(deal.owners);
    if (position) return this.lay(position.owners, position.troops);
    if (event.game_started) this.startingTroops = event.game_started.troops;
    if (event.seats_changed) this.members = event.seats_changed.seats.map(({ team }) => ({ team }));
    if (event.seat_resigned) this.members[event.seat_resigned.seat - 1] = { resigned: true };
    if (turn) this.reserves.set(turn.seat, turn.troops);
    this.inPlay ||= !!turn;
    if (trade) {
      this.addToReserve(trade.seat, trade.troops);
      if (trade.bonus_territory) this.at(trade.bonus_territory).troops += PICTURED_BONUS;
    }
    return undefined;
  }

  /** Holds a picture of the board, between two moves, to the count. */
  compare({ owners, troops }: Pick<Game, "owners" | "troops">): Flaw | undefined {
    if (this.decisive) return { kind: "unconquered", territory: this.decisive.target };
    for (const [index, { id: territory, owner, troops: due }] of this.holdings.entries()) {
      if (owners[index] !== owner) return { kind: "owner", territory };
      const logged = troops[index] ?? 0;
      if (logged !== due) return { kind: "picture", territory, logged, due };
    }
    return undefined;
  }

  private fight(roll: DiceRolled): Flaw | undefined {
    const [source, target] = [this.at(roll.source), this.at(roll.target)];
    if (this.onOneSide(source.owner, target.owner)) return { kind: "battle", territory: target.id };
    const sides = [
      [source, roll.attack.length, Math.min(MOST_ATTACK_DICE, source.troops - 1)],
      [target, roll.defense.length, Math.min(MOST_DEFENSE_DICE, target.troops)],
    ] as const;
    for (const [{ id, troops }, dice, most] of sides) {
      if (!within(dice, 1, most)) return { kind: "diceCount", territory: id, dice, troops };
    }
    source.troops -= roll.attacker_losses;
    target.troops -= roll.defender_losses;
    if (target.troops === 0) this.decisive = roll;
    return undefined;
  }

  private conquer(conquest: TroopsMoved): Flaw | undefined {
    const { source, target, troops } = conquest;
    const roll = this.decisive;
    this.decisive = undefined;
    if (roll?.source !== source || roll.target !== target) {
      return { kind: "conquest", territory: target };
    }
    if (troops !== roll.attack.length) return { kind: "troops", territory: target };
    this.at(target).owner = this.at(source).owner;
    return this.move(conquest);
  }

  private move(moved: TroopsMoved): Flaw | undefined {
    const [source, target] = [this.at(moved.source), this.at(moved.target)];
    if (
      !this.onOneSide(source.owner, target.owner) ||
      !within(moved.troops, 1, source.troops - 1)
    ) {
      return { kind: "troops", territory: target.id };
    }
    source.troops -= moved.troops;
    target.troops += moved.troops;
    return undefined;
  }

  private place({ seat, troops }: TroopsPlaced): Flaw | undefined {
    for (const [territory, count] of Object.entries(troops)) {
      const holding = this.at(territory);
      if (!this.onOneSide(holding.owner, seat) || !within(count, 1, this.reserve(seat))) {
        return { kind: "troops", territory };
      }
      holding.troops += count;
      this.addToReserve(seat, -count);
    }
    return undefined;
  }

  private lay(owners: readonly number[], troops?: readonly number[]): Flaw | undefined {
    return this.holdings
      .map(({ id }, index) => this.settle(id, owners[index] ?? 0, troops?.[index] ?? 1))
      .find(Boolean);
  }

  private settle(territory: string, owner: number, troops: number): Flaw | undefined {
    const holding = this.at(territory);
    if (holding.owner) return { kind: "conquest", territory };
    Object.assign(holding, { owner, troops });
    // A position's troops come from no reserve, and each turn sets its seat's anew.
    this.addToReserve(owner, -1);
    return undefined;
  }

  private onOneSide(one: number, other: number): boolean {
    return one === other || (this.inPlay && areAllies(this.members, one, other));
  }

  private reserve(seat: number): number {
    return this.reserves.get(seat) ?? this.startingTroops;
  }

  private addToReserve(seat: number, troops: number): void {
    this.reserves.set(seat, this.reserve(seat) + troops);
  }

  private at(territory: string): Holding {
    const holding = this.holdings[indexOf(this.board, territory)];
    if (!holding) throw new RangeError(`The board has no ${territory}.`);
    return holding;
  }
}

function within(count: number, least: number, most: number): boolean {
  return Number.isInteger(count) && count >= least && count <= most;
}
