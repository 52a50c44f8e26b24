import { batch, signal } from "@preact/signals";
import type { Move } from "../types";

/** Reads the next page of a game's moves. */
export type ReadMoves = (afterVersion: number) => Promise<Move[]>;

/** A game's log from its first move: new moves come live, and the old ones in the background. */
export class History {
  /** Without a gap: the move at index i has version i + 1. */
  readonly moves = signal<readonly Move[]>([]);
  /** The moves were read after the end, and so hold every secret. */
  readonly revealed = signal(false);
  /** The server has been asked for all that was missing. If moves still are, it has no more. */
  readonly filled = signal(false);
  /** How many of the moves the stored copy already has. */
  saved = 0;

  /** Live moves that came before the ones in front of them. */
  private early: Move[] = [];
  private filling: Promise<void> = Promise.resolve();

  constructor(private readonly read: ReadMoves) {}

  restore(moves: readonly Move[], revealed: boolean): void {
    this.saved = moves.length;
    this.filled.value = false;
    this.replace(moves, revealed);
  }

  add(moves: readonly Move[]): void {
    const known = this.moves.peek();
    const fitting: Move[] = [];
    const waiting = [...this.early, ...moves].sort((a, b) => a.version - b.version);
    this.early = [];
    for (const move of waiting) {
      const next = known.length + fitting.length + 1;
      if (move.version === next) fitting.push(move);
      else if (move.version > next) this.early.push(move);
    }
    if (fitting.length) this.moves.value = known.concat(fitting);
  }

  /** Replaces each move, and has the stored copy written anew. */
  rewrite(change: (move: Move) => Move): void {
    this.saved = 0;
    this.early = this.early.map(change);
    this.moves.value = this.moves.peek().map(change);
  }

  /** Reads what is missing up to `version`; of a finished game all again, for its secrets. */
  fill(version: number, finished: boolean): Promise<void> {
    const work = async () => {
      if (finished && !this.revealed.peek()) await this.reread(version, true);
      else if (!(await this.stillStands(version))) await this.reread(version, finished);
      this.add(await readRange(this.read, this.moves.peek().length, version));
      this.filled.value = true;
    };
    this.filling = this.filling.then(work, work);
    return this.filling;
  }

  /** A server that was restored from a backup may have other moves than the stored copy. */
  private async stillStands(version: number): Promise<boolean> {
    const last = this.moves.peek()[this.saved - 1];
    if (!last) return true;
    if (last.version > version) return false;
    const page = await this.read(last.version - 1);
    if (page[0]?.time !== last.time) return false;
    this.add(page.filter((move) => move.version <= version));
    return true;
  }

  private async reread(version: number, revealed: boolean): Promise<void> {
    const moves = await readRange(this.read, 0, version);
    // What lay beyond the stored copy came live, and holds.
    const live = this.moves.peek().slice(Math.max(version, this.saved));
    this.saved = 0;
    batch(() => {
      this.replace(moves, revealed);
      this.add(live);
    });
  }

  private replace(moves: readonly Move[], revealed: boolean): void {
    batch(() => {
      this.moves.value = moves;
      this.revealed.value = revealed;
    });
  }
}

/** The moves after version `after`, up to and with version `last`. */
export async function readRange(read: ReadMoves, after: number, last: number): Promise<Move[]> {
  let moves: Move[] = [];
  while (after + moves.length < last) {
    const page = await read(after + moves.length);
    if (!page.length) break;
    moves = moves.concat(page);
  }
  return moves.slice(0, last - after);
}
