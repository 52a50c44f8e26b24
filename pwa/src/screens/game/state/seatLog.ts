import { computed, effect, signal, untracked } from "@preact/signals";
import { call } from "../../../api/call";
import { History } from "../../../api/feed/history";
import { isUnderFog } from "../../../api/secrets";
import type { PlayFeed } from "../playFeed";

/**
 * The log of the seat on view. That is the feed's, but for a shared phone under fog, where the feed
 * has a spectator's: each seat's own is then read when it gets the phone, and dropped afterwards.
 */
export class SeatLog {
  private readonly own = signal<History | undefined>(undefined);
  private readonly seat = computed(() => {
    const game = this.feed.game.value;
    return game && isUnderFog(game) && this.feed.shared.value ? game.viewer_seat : 0;
  });
  /** It is one seat's own, and not the feed's. */
  readonly isOwn = computed(() => !!this.own.value);
  readonly moves = computed(() => (this.own.value ?? this.feed).moves.value);
  /** `moves` reach the game's version. */
  readonly complete = computed(() =>
    this.own.value
      ? this.moves.value.length >= (this.feed.game.value?.version ?? 0)
      : this.feed.complete.value,
  );

  constructor(private readonly feed: PlayFeed) {}

  /** Follows the feed until the returned function is called. */
  follow(): () => void {
    return effect(() => {
      const seat = this.seat.value;
      return seat ? untracked(() => this.read(seat)) : undefined;
    });
  }

  private read(seat: number): () => void {
    const reading = new AbortController();
    const options = { signal: reading.signal, retries: Infinity };
    const history = new History(async (after_version) => {
      const request = { game_id: this.feed.id, seat, after_version };
      return (await call("ListMoves", request, options)).moves;
    });
    this.own.value = history;
    const unsubscribe = this.feed.onMoves((moves) => history.add(moves));
    // A seat that has been taken away is refused, which the feed finds out and mends by itself.
    history.fill(this.feed.game.value?.version ?? 0, false).catch(() => {});
    return () => {
      reading.abort();
      unsubscribe();
      this.own.value = undefined;
    };
  }
}
