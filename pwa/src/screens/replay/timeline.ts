import type { Board, Move } from "../../api/types";
import { advance, blank, type Picture } from "../../model/picture";

export type Unit = "move" | "turn" | "round";

/** A game's log with the picture after every move, so that seeking is one look-up. */
export class Timeline {
  /** The moves that started the game and each turn, and those that started a round. */
  readonly turns: number[];
  readonly rounds: number[];
  private readonly pictures: Picture[];

  /** Only folds what `earlier` had not, if its moves are the first of these. */
  constructor(
    readonly board: Board,
    readonly moves: readonly Move[],
    earlier?: Timeline,
  ) {
    const known = earlier?.moves.at(-1) === moves[(earlier?.last ?? 0) - 1] ? earlier : undefined;
    this.pictures = [...(known?.pictures ?? [blank(board)])];
    this.turns = [...(known?.turns ?? [])];
    this.rounds = [...(known?.rounds ?? [])];
    for (const move of moves.slice(known?.last)) {
      const before = this.at(move.version - 1);
      const starts = move.events.some((event) => event.game_started);
      this.pictures.push(advance(board, before, move));
      if (starts || move.events.some((event) => event.turn_started)) this.turns.push(move.version);
      if (starts || move.round > before.round) this.rounds.push(move.version);
    }
  }

  get last(): number {
    return this.moves.length;
  }

  /** The move that started the game. What comes before it is the lobby. */
  get start(): number {
    return this.turns[0] ?? 1;
  }

  at(version: number): Picture {
    return this.pictures[version] ?? blank(this.board);
  }

  /** The moves after `from`, up to and with `to`. */
  between(from: number, to: number): readonly Move[] {
    return this.moves.slice(from, to);
  }

  next(version: number, unit: Unit): number {
    if (unit === "move") return Math.min(version + 1, this.last);
    return this.marks(unit).find((mark) => mark > version) ?? this.last;
  }

  previous(version: number, unit: Unit): number {
    if (unit === "move") return Math.max(version - 1, 1);
    return this.marks(unit).findLast((mark) => mark < version) ?? Math.min(version, this.start);
  }

  /** The move that started the turn being played after this one. */
  turnStart(version: number): number {
    return this.previous(version + 1, "turn");
  }

  private marks(unit: "turn" | "round"): readonly number[] {
    return unit === "turn" ? this.turns : this.rounds;
  }
}
