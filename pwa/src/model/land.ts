import type { Board } from "../api/types";
import { HIDDEN } from "./fog";
import type { LastSeen } from "./lastSeen";
import { memoize } from "./memoize";
import { areAllies, type Member } from "./teams";
import { indexOf } from "./territories";

const approachesOf = memoize(({ territories }: Board) => {
  const approaches = new Map(territories.map(({ id }) => [id, [] as string[]]));
  for (const { id, neighbors } of territories) {
    for (const neighbor of neighbors) approaches.get(neighbor)?.push(id);
  }
  return approaches;
});

interface Position {
  owners: readonly number[];
  troops: readonly number[];
  seats?: readonly Member[];
}

/** A position, looked up by territory id instead of by board order. */
export class Land {
  constructor(
    readonly board: Board,
    private readonly position: Position,
    readonly lastSeen?: LastSeen,
  ) {}

  owner(id: string): number {
    return this.position.owners[this.index(id)] ?? 0;
  }

  troops(id: string): number {
    return this.position.troops[this.index(id)] ?? 0;
  }

  inFog(id: string): boolean {
    return this.owner(id) === HIDDEN;
  }

  /** Whether an ally of that seat holds it. */
  isAllied(id: string, seat: number): boolean {
    return areAllies(this.position.seats ?? [], seat, this.owner(id));
  }

  /** Whether a rival of that seat is seen to hold it. */
  isHostile(id: string, seat: number): boolean {
    return this.owner(id) !== seat && !this.inFog(id) && !this.isAllied(id, seat);
  }

  /** Where its troops can go. */
  neighbors(id: string): readonly string[] {
    return this.board.territories[this.index(id)]?.neighbors ?? [];
  }

  /** Where troops can come from: its neighbours, unless a border is one-way. */
  approaches(id: string): readonly string[] {
    return approachesOf(this.board).get(id) ?? [];
  }

  /** Whether troops can go from `source` to `target`, and not back. */
  isOneWay(source: string, target: string): boolean {
    return this.neighbors(source).includes(target) && !this.neighbors(target).includes(source);
  }

  /** The territories of rivals that can attack it. */
  threats(id: string): string[] {
    return this.approaches(id).filter((other) => this.isHostile(other, this.owner(id)));
  }

  /** Whether it can attack or be attacked. */
  onFront(id: string): boolean {
    return this.enemies(id).length + this.threats(id).length > 0;
  }

  /** The neighbours that a rival holds. */
  enemies(id: string): string[] {
    return this.neighbors(id).filter((other) => this.isHostile(other, this.owner(id)));
  }

  heldBy(seat: number): string[] {
    return this.board.territories.map(({ id }) => id).filter((id) => this.owner(id) === seat);
  }

  troopsOf(seat: number): number {
    return this.heldBy(seat).reduce((sum, id) => sum + this.troops(id), 0);
  }

  within(continent: string): string[] {
    return this.board.territories
      .filter((each) => each.continent === continent)
      .map(({ id }) => id);
  }

  /** All that its troops can reach without leaving their owner's land. */
  reach(source: string): string[] {
    const [reached, owner] = [new Set([source]), this.owner(source)];
    for (const id of reached) {
      for (const next of this.neighbors(id)) if (this.owner(next) === owner) reached.add(next);
    }
    return [...reached].slice(1);
  }

  /** The shortest way between two territories within the first one's army, but for its last step. */
  chain(source: string, target: string): string[] {
    const ways = new Map([[source, [source]]]);
    for (const [id, way] of ways) {
      if (id === target) return way;
      for (const next of this.neighbors(id)) {
        const open = next === target || this.owner(next) === this.owner(source);
        if (open && !ways.has(next)) ways.set(next, [...way, next]);
      }
    }
    return [];
  }

  /** The position after so many troops have moved. */
  moved(source: string, target: string, count: number): Land {
    const troops = [...this.position.troops];
    troops[this.index(source)] = this.troops(source) - count;
    troops[this.index(target)] = this.troops(target) + count;
    return new Land(this.board, { ...this.position, troops });
  }

  index(id: string): number {
    return indexOf(this.board, id);
  }
}
