import { batch, signal } from "@preact/signals";
import { serverNow } from "../../api/connection";
import type { Beat } from "./beats";

/** At the normal pace, all that plays without a break gets this long for each turn in it. */
const TURN_MS = 1500;
const FEWEST_TURNS = 2;
const MOST_TURNS = 6;
/** How far behind the server a screen may be while a person's clock runs. */
const CLOCKED_MS = 1400;
/** Beats that would get less than this share one frame, or a slow phone would fall behind. */
const SHORTEST_MS = 90;
/** Nobody watches a longer backlog than this. */
const MOST_WAITING = 300;
const HURRY = 4;

export interface Audience {
  /** Every beat once and in order, `seen` or skipped. */
  onBeat(beat: Beat, seen: boolean): void;
  /** 1 is the normal pace, and Infinity shows only the latest move. */
  speed(): number;
  /** Whether a person's clock is running. */
  pressed(): boolean;
}

/** Beats that follow each other with no break. */
interface Run {
  start: number;
  turns: number;
  /** When it must be over, at any pace. */
  due: number;
  /** Replaces the audience's own. */
  speed?: number;
}

/** The server plays a bot's turn in an instant. This queue plays it at a pace to follow. */
export class Queue {
  /** The beat on show. It stays after its time is up, until another comes. */
  readonly beat = signal<Beat | undefined>(undefined);
  /** The latest beat with moments, which outlasts those that follow it. */
  readonly highlight = signal<Beat | undefined>(undefined);
  /** The latest beat with dice, until one comes that is not the occupation that follows it. */
  readonly battle = signal<Beat | undefined>(undefined);
  readonly playing = signal(false);
  readonly hurried = signal(false);
  private waiting: Beat[] = [];
  private run: Run = { start: 0, turns: 0, due: 0 };
  private heldUntil = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly audience: Audience) {}

  /** The beat that will be shown last, while any is playing. */
  get last(): Beat | undefined {
    return this.playing.peek() ? (this.waiting.at(-1) ?? this.beat.peek()) : undefined;
  }

  /** Beats that were asked for again come with a `speed`, and no clock hurries them. */
  add(beats: readonly Beat[], speed?: number): void {
    const now = Date.now();
    const idle = !this.playing.peek();
    if (idle) this.run = { start: now, turns: 0, due: Number.POSITIVE_INFINITY, speed };
    if (!speed && this.audience.pressed()) {
      const age = Math.max(0, serverNow() - Date.parse(beats.at(-1)?.move.time ?? "")) || 0;
      this.run.due = Math.min(this.run.due, now + CLOCKED_MS - age);
    }
    this.run.turns += beats.filter(
      ({ own, move }) => !own && move.events.some((event) => event.turn_started),
    ).length;
    // A player who has already moved on does not wait for its last battle.
    const overtaken = beats[0]?.own && this.beat.peek()?.own;
    if (overtaken) this.waiting = this.waiting.filter(({ final }) => final);
    this.waiting = this.waiting.concat(beats);
    if (this.waiting.length > MOST_WAITING && !speed) this.skip();
    else if (idle || overtaken || this.heldUntil > this.run.due) this.next();
  }

  /** Replaces the beats on show and those that wait, and keeps the pace. */
  rewrite(change: (beat: Beat) => Beat): void {
    this.waiting = this.waiting.map(change);
    for (const shown of [this.beat, this.highlight, this.battle]) {
      const beat = shown.peek();
      shown.value = beat && change(beat);
    }
  }

  hurry(): void {
    this.hurried.value = this.playing.peek();
  }

  skip(): void {
    batch(() => {
      const last = this.last ?? this.beat.peek();
      for (const beat of this.waiting.splice(0)) this.tell(beat, false);
      // The player still sees how its own battle ended.
      this.beat.value = last?.own ? last : undefined;
      this.stop();
    });
  }

  /** Puts a battle that is over on show, without playing or telling it again. */
  recall(beat: Beat | undefined): void {
    this.beat.value = beat;
    this.battle.value = beat;
  }

  /** Skips to the end, and leaves nothing on show. */
  clear(): void {
    this.skip();
    for (const shown of [this.beat, this.highlight, this.battle]) shown.value = undefined;
  }

  stop(): void {
    clearTimeout(this.timer);
    this.playing.value = false;
    this.hurried.value = false;
  }

  private tell(beat: Beat, seen: boolean): void {
    if (beat.moments.length > 0 && (seen || beat.own)) this.highlight.value = beat;
    if (beat.before.phase !== "PHASE_OCCUPY") this.battle.value = beat.rolls[0] && beat;
    this.audience.onBeat(beat, seen);
  }

  private next(): void {
    clearTimeout(this.timer);
    batch(() => {
      const speed = this.run.speed ?? this.audience.speed();
      const share = this.share(speed);
      let hold = 0;
      for (let beat = this.waiting.shift(); beat; beat = this.waiting.shift()) {
        const last = this.waiting.length === 0;
        const looking = !globalThis.document?.hidden && (speed < Number.POSITIVE_INFINITY || last);
        const seen = beat.own || looking;
        this.beat.value = seen ? beat : undefined;
        this.tell(beat, seen);
        if (seen) hold += beat.own ? beat.ms : beat.ms * share;
        if (hold >= SHORTEST_MS) {
          this.playing.value = true;
          this.heldUntil = Date.now() + hold;
          this.timer = setTimeout(() => this.next(), hold);
          return;
        }
      }
      this.stop();
    });
  }

  /** How much of its full length each waiting beat gets, so that the run ends in time. */
  private share(speed: number): number {
    const { start, turns, due } = this.run;
    const allowed = (TURN_MS * Math.min(MOST_TURNS, Math.max(FEWEST_TURNS, turns))) / speed;
    const left = Math.min(due, start + allowed) - Date.now();
    const backlog = this.waiting.reduce((sum, { ms }) => sum + ms, 1);
    return Math.max(0, Math.min(1, 1 / speed, left / backlog)) / (this.hurried.peek() ? HURRY : 1);
  }
}
