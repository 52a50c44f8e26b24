import { batch, signal } from "@preact/signals";
import { type ReadMoves, readRange } from "../../api/feed/history";
import type { Game, Move } from "../../api/types";
import type { Playhead } from "./playhead";

/** Only the end lifts the fog, and without fog every seat saw the same board. */
export function hasSights(game: Game): boolean {
  return !!game.rules?.fog && game.phase === "PHASE_FINISHED";
}

/** Whose sight a replay shows. Seat 0 is the whole board. */
export class Sight {
  /** The seat that was asked for. Until its moves have come, `shown` is another. */
  readonly wanted = signal(0);
  readonly shown = signal(0);
  private readonly logs = new Map<number, readonly Move[]>();

  constructor(
    private readonly playhead: Playhead,
    private readonly reader: (seat: number) => ReadMoves,
  ) {}

  /** The seats that had a sight. The neutral army had none. */
  get seats(): number[] {
    const whole = this.playhead.whole.value;
    const { seats } = whole.at(whole.last);
    return seats.filter(({ kind }) => kind !== "SEAT_KIND_NEUTRAL").map(({ number }) => number);
  }

  /** If the moves cannot be read, it rejects, and what was on show stays. */
  async choose(seat: number): Promise<void> {
    this.wanted.value = seat;
    try {
      if (seat && !this.logs.has(seat)) {
        this.logs.set(seat, await readRange(this.reader(seat), 0, this.playhead.whole.value.last));
      }
    } catch (error) {
      if (this.wanted.value === seat) this.wanted.value = this.shown.value;
      throw error;
    }
    if (this.wanted.value !== seat) return;
    batch(() => {
      this.shown.value = seat;
      this.playhead.sight.value = this.logs.get(seat);
    });
  }

  /** Goes on to the next seat, and from the last to the whole board. */
  next(): Promise<void> {
    return this.choose(this.seats.find((seat) => seat > this.wanted.value) ?? 0);
  }
}
