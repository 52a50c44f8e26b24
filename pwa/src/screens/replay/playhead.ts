import { batch, computed, type ReadonlySignal, signal } from "@preact/signals";
import type { Board, Move } from "../../api/types";
import { clamp } from "../../board/camera/view";
import { Timeline, type Unit } from "./timeline";

export const SPEEDS = [0.5, 1, 2, 4, 10];
const STEP_MS = { move: 1000, turn: 1600, round: 2000 };
/** For a move that changes nothing on the board. */
const QUIET_MS = 350;

/** Only links to a rematch follow the end, and they are no part of the story. */
function untilTheEnd(moves: readonly Move[]): readonly Move[] {
  const end = moves.findIndex(({ phase }) => phase === "PHASE_FINISHED");
  return end < 0 ? moves : moves.slice(0, end + 1);
}

/** Where a replay stands, and how it moves on. */
export class Playhead {
  /** All that this device may know of the game. */
  readonly whole: ReadonlySignal<Timeline>;
  /** The same moves as one seat saw them, while its sight is on show. */
  readonly sight = signal<readonly Move[] | undefined>(undefined);
  /** What is on show. */
  readonly timeline = computed(() => {
    const [whole, sight] = [this.whole.value, this.sight.value];
    return sight ? new Timeline(whole.board, untilTheEnd(sight)) : whole;
  });
  readonly unit = signal<Unit>("move");
  readonly speed = signal(1);
  readonly playing = signal(false);
  /** The step on show is all that followed this move. Unset: it is one move. */
  readonly since = signal<number | undefined>(undefined);
  readonly version = computed(() => {
    const { start, last } = this.timeline.value;
    return clamp(this.wanted.value ?? start, 1, last);
  });
  readonly picture = computed(() => this.timeline.value.at(this.version.value));
  /**
   * The picture that says whose turn and which round the step on show tells of. A whole turn ends
   * with the move that starts the next, so it goes by its own start.
   */
  readonly subject = computed(() => {
    const start = this.timeline.value.at(this.since.value ?? 0);
    return start.round > 0 ? start : this.picture.value;
  });

  /** It may lie beyond the moves that have loaded so far. */
  private readonly wanted = signal<number | undefined>(undefined);
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(board: Board, moves: ReadonlySignal<readonly Move[]>, version?: number) {
    let latest: Timeline | undefined;
    this.whole = computed(() => {
      latest = new Timeline(board, untilTheEnd(moves.value), latest);
      return latest;
    });
    this.wanted.value = version;
  }

  seek(version: number, since?: number): void {
    this.pause();
    this.show(version, since);
  }

  step(direction: 1 | -1, unit = this.unit.value): void {
    this.pause();
    this.advance(direction, unit);
  }

  toggle(): void {
    if (this.playing.value) {
      this.pause();
      return;
    }
    this.playing.value = true;
    if (this.version.value < this.timeline.value.last) this.advance(1, this.unit.value);
    else this.show(this.timeline.value.start);
    this.wait();
  }

  pause(): void {
    clearTimeout(this.timer);
    this.playing.value = false;
  }

  changeSpeed(steps: number): void {
    this.speed.value = SPEEDS[SPEEDS.indexOf(this.speed.value) + steps] ?? this.speed.value;
  }

  private show(version: number, since?: number): void {
    batch(() => {
      this.wanted.value = version;
      this.since.value = since;
    });
  }

  private advance(direction: 1 | -1, unit: Unit): void {
    const timeline = this.timeline.value;
    const to = timeline[direction > 0 ? "next" : "previous"](this.version.value, unit);
    this.show(to, unit === "move" ? undefined : timeline.previous(to, unit));
  }

  private wait(): void {
    const [{ moves, last }, version, unit] = [
      this.timeline.value,
      this.version.value,
      this.unit.value,
    ];
    if (version === last) {
      this.pause();
      return;
    }
    const quiet = unit === "move" && moves[version - 1]?.changes.length === 0;
    const next = () => {
      this.advance(1, this.unit.value);
      this.wait();
    };
    this.timer = setTimeout(next, (quiet ? QUIET_MS : STEP_MS[unit]) / this.speed.value);
  }
}
