import { signal } from "@preact/signals";
import type { Move } from "../../../api/types";
import { describeGains } from "../../../features/narration/moments";
import { describeMove } from "../../../features/narration/moves";
import type { Beat } from "../../../features/playback/beats";

const MOST_SPOKEN = 20;
/** So many asides are told at once. Of the rest, each seat's last is told when the time is up. */
const ASIDES = { most: 3, withinMs: 10_000 };
/** What a player is told even in the middle of its own turn. */
const NEWS = [
  "seat_resigned",
  "seat_went_away",
  "seat_came_back",
  "seat_handed_over",
  "seat_timed_out",
  "game_resumed",
  "last_round_announced",
  "rematch_created",
] as const;
/** What can be done again and again without advancing the game. */
const REPEATABLE = [
  "defense_set",
  "seat_went_away",
  "seat_came_back",
  "away_voted",
  "end_voted",
  "game_paused",
  "game_resumed",
  "rules_changed",
  "clock_extended",
] as const;

/** What the game says in words: to the eye for a moment, and to a screen reader. */
export class Voice {
  /** A short answer to the last tap. A new object each time, so that the same words show again. */
  readonly remark = signal<{ text: string } | undefined>(undefined);
  /** The latest sentences, for screen readers. */
  readonly spoken = signal<readonly { key: number; text: string }[]>([]);
  private sentences = 0;
  private asides = 0;
  private timer?: ReturnType<typeof setTimeout>;
  private readonly held = new Map<string, { remark?: string; sentence?: string }>();

  narrate({ move, before, moments, own }: Beat, seen: boolean): void {
    const events = move.events.filter((event) => NEWS.some((kind) => event[kind]));
    const ended = move.events.some((event) => event.game_ended);
    // Nothing is left lying over the ending.
    if (ended) {
      this.hush();
      this.remark.value = undefined;
    }
    const news = events.length > 0 && !own && !ended;
    const remark = news ? describeMove({ ...move, events }, before).join(" ") : "";
    const sentence =
      seen || own
        ? [...describeMove(move, before), ...describeGains(moments, before.seats)].join(" ")
        : "";
    if (isRepeatable(move) && !own) this.aside(`seat ${move.seat}`, remark, sentence);
    else this.say(remark, sentence);
  }

  /** Tells of something that others can do without end, and that must not drown the game. */
  aside(source: string, remark?: string, sentence?: string): void {
    if (!remark && !sentence) return;
    this.timer ??= setTimeout(() => {
      const held = [...this.held.values()];
      this.hush();
      for (const { remark, sentence } of held) this.say(remark, sentence);
    }, ASIDES.withinMs);
    if (++this.asides <= ASIDES.most) this.say(remark, sentence);
    else this.held.set(source, { remark, sentence });
  }

  /** Drops the asides that wait. */
  hush(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.asides = 0;
    this.held.clear();
  }

  /** Takes back what has been said, before another player gets the phone. */
  forget(): void {
    this.spoken.value = [];
  }

  private say(remark?: string, text?: string): void {
    if (remark) this.remark.value = { text: remark };
    if (!text) return;
    this.spoken.value = [
      ...this.spoken.peek().slice(-MOST_SPOKEN),
      { key: this.sentences++, text },
    ];
  }
}

function isRepeatable({ events }: Move): boolean {
  return events.every((event) => REPEATABLE.some((kind) => event[kind]));
}
