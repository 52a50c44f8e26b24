import { batch, signal } from "@preact/signals";
import type { Beat } from "./beats";

/** However much is waiting, the pace is set so that it would take no longer than this. */
const LONGEST_MS = 8000;
/** Nobody watches a longer backlog than this. */
const MOST_WAITING = 300;
const HURRY = 4;

export interface Audience {
  /** Every beat once and in order, `seen` or skipped. */
  onBeat(beat: Beat, seen: boolean): void;
  /** 1 is the normal pace, and Infinity shows only the latest move. */
  speed(): number;
}

/** The server plays a bot's turn in an instant. This queue plays it at a pace to follow. */
export class Queue {
  /** The beat on show. It stays after its time is up, until another comes. */
  readonly beat = signal<Beat | undefined>(undefined);
  readonly playing = signal(false);
  readonly hurried = signal(false);
  private waiting: Beat[] = [];
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly audience: Audience) {}

  /** The beat that will be shown last, while any is playing. */
  get last(): Beat | undefined {
    return this.playing.peek() ? (this.waiting.at(-1) ?? this.beat.peek()) : undefined;
  }

  add(beats: readonly Beat[]): void {
    this.waiting = this.waiting.concat(beats);
    if (this.waiting.length > MOST_WAITING) this.skip();
    else if (!this.playing.peek()) this.next();
  }

  /** Replaces the beat on show and those that wait, and keeps the pace. */
  rewrite(change: (beat: Beat) => Beat): void {
    this.waiting = this.waiting.map(change);
    const shown = this.beat.peek();
    this.beat.value = shown && change(shown);
  }

  hurry(): void {
    this.hurried.value = this.playing.peek();
  }

  skip(): void {
    batch(() => {
      for (const beat of this.waiting.splice(0)) this.audience.onBeat(beat, false);
      if (!this.beat.peek()?.own || !this.beat.peek()?.final) this.beat.value = undefined;
      this.stop();
    });
  }

  stop(): void {
    clearTimeout(this.timer);
    this.playing.value = false;
    this.hurried.value = false;
  }

  private next(): void {
    batch(() => {
      for (let beat = this.waiting.shift(); beat; beat = this.waiting.shift()) {
        const speed = this.speedFor(beat);
        const paced = speed < Number.POSITIVE_INFINITY;
        const looking = beat.own || !globalThis.document?.hidden;
        const seen = looking && (paced || this.waiting.length === 0);
        this.beat.value = seen ? beat : undefined;
        this.audience.onBeat(beat, seen);
        if (seen && paced && beat.ms > 0) {
          this.playing.value = true;
          this.timer = setTimeout(() => this.next(), beat.ms / speed);
          return;
        }
      }
      this.stop();
    });
  }

  private speedFor(beat: Beat): number {
    if (beat.own) return 1;
    const backlog = this.waiting.reduce((sum, { ms }) => sum + ms, beat.ms);
    return (
      Math.max(1, backlog / LONGEST_MS) * this.audience.speed() * (this.hurried.peek() ? HURRY : 1)
    );
  }
}
