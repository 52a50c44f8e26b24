import type { Board } from "../api/types";
import { indexOf } from "./territories";

/** A position, looked up by territory id instead of by board order. */
export class Land {
  constructor(
    readonly board: Board,
    private readonly position: { owners: readonly number[]; troops: readonly number[] },
  ) {}

  owner(id: string): number {
    return this.position.owners[this.index(id)] ?? 0;
  }

  troops(id: string): number {
    return this.position.troops[this.index(id)] ?? 0;
  }

  neighbors(id: string): readonly string[] {
    return this.board.territories[this.index(id)]?.neighbors ?? [];
  }

  /** The neighbours that somebody else holds. */
  enemies(id: string): string[] {
    return this.neighbors(id).filter((other) => this.owner(other) !== this.owner(id));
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

  /** The shortest way between two territories that never leaves their owner's land. */
  chain(source: string, target: string): string[] {
    const ways = new Map([[source, [source]]]);
    for (const [id, way] of ways) {
      if (id === target) return way;
      for (const next of this.neighbors(id)) {
        if (!ways.has(next) && this.owner(next) === this.owner(source))
          ways.set(next, [...way, next]);
      }
    }
    return [];
  }

  /** The position after so many troops have moved. */
  moved(source: string, target: string, count: number): Land {
    const troops = [...this.position.troops];
    troops[this.index(source)] = this.troops(source) - count;
    troops[this.index(target)] = this.troops(target) + count;
    return new Land(this.board, { owners: this.position.owners, troops });
  }

  index(id: string): number {
    return indexOf(this.board, id);
  }
}
