import { batch, computed, effect, signal, untracked } from "@preact/signals";
import type { Feed } from "../../../api/feed/feed";
import { mySeats } from "../../../api/identity";
import type { Game } from "../../../api/types";
import { attempt } from "../../../design/toast";
import { dueSeat, handoverOf } from "../../../model/handover";

/** A look out of turn. It lasts while the panel and the occasion stay the same. */
interface Peek {
  seat: number;
  panel?: string;
  occasion: string;
}

interface Screen {
  feed: Feed | undefined;
  live(): Game;
  panel(): string | undefined;
  /** The turn of the seat on view is still being played back. */
  ownTurnPlaying(): boolean;
}

/** Pass-and-play: who has the phone, and who should get it. */
export class Passing {
  /** Somebody has taken the phone out of turn, to look at one panel. */
  readonly peeking = computed(() => {
    const peek = this.peek.value;
    return !!peek && peek.panel === this.screen.panel() && peek.occasion === this.occasion.value;
  });
  readonly handover = computed(() => {
    const [live, holder] = [this.screen.live(), this.screen.feed?.holder.value ?? 0];
    if (this.screen.ownTurnPlaying() || (this.peeking.value && holder)) return undefined;
    return handoverOf(live, mySeats(live), holder);
  });
  private readonly peek = signal<Peek | undefined>(undefined);
  /** Changes whenever the game wants something else of this device's seats. */
  private readonly occasion = computed(() => {
    const live = this.screen.live();
    const seats = mySeats(live).map(({ number, resigned, eliminated }) => [
      live.waiting_for.includes(number),
      resigned || eliminated,
    ]);
    return [live.phase === "PHASE_FINISHED", seats].join();
  });

  constructor(private readonly screen: Screen) {}

  /** Covers the phone whenever it must change hands, until the returned function is called. */
  follow(): () => void {
    return effect(() => {
      if (!this.peeking.value) this.peek.value = undefined;
      const handover = this.handover.value;
      if (!handover) return;
      const seat = "view" in handover ? handover.view : 0;
      // A spectator's view may be on show only because a player's has yet to arrive.
      const arriving = !this.screen.live().viewer_seat && (seat === 0 || this.peeking.value);
      if (!arriving) untracked(() => void attempt(async () => this.screen.feed?.viewAs(seat)));
    });
  }

  /** That seat's player has the phone: for its turn, or else while this panel stays open. */
  async handTo(seat: number): Promise<void> {
    const live = this.screen.live();
    const due = dueSeat(live, mySeats(live))?.number === seat;
    return batch(() => {
      const peek = { seat, panel: this.screen.panel(), occasion: this.occasion.peek() };
      this.peek.value = due ? undefined : peek;
      return this.screen.feed?.handTo(seat);
    });
  }

  takenFrom(seat: number): void {
    if (this.peek.peek()?.seat === seat) this.peek.value = undefined;
  }
}
