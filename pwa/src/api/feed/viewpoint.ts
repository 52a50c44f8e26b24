import { computed, type ReadonlySignal, signal } from "@preact/signals";
import { isShared, seatsOf } from "../secrets";
import type { Game } from "../types";

/** Whose view of a game this device asks for, and who has the device in hand. */
export class Viewpoint {
  /** The seat whose view is asked for. 0 leaves it to the server. */
  seat = 0;
  /** That seat, if its player has said that it has the device. */
  readonly taken = signal(0);
  /** The player holds several seats, and passes this device round. */
  readonly shared = computed(() => !!this.game.value && isShared(this.game.value, this.viewer()));
  /** The seat of the person who has the device. On a shared one, 0 until somebody says so. */
  readonly holder = computed(() => {
    const game = this.game.value;
    if (!game || !this.shared.value) return (game && seatsOf(game, this.viewer())[0]?.number) ?? 0;
    return this.taken.value === game.viewer_seat ? game.viewer_seat : 0;
  });

  constructor(
    private readonly game: ReadonlySignal<Game | undefined>,
    private readonly viewer: () => string,
  ) {}

  /** What a game that has just come means for the device. Ask before it replaces the one on show. */
  judge(received: Game) {
    const before = this.game.peek();
    const [wasShared, shared] = [this.shared.peek(), isShared(received, this.viewer())];
    const reseated = shared !== wasShared || (!!before && this.unseats(before, received));
    const unwanted =
      shared && received.viewer_seat > 0 && (reseated || received.viewer_seat !== this.seat);
    return { wasShared, shared, reseated, unwanted };
  }

  /** Whether the seat on view may be another person's now, or its game has just begun. */
  private unseats(before: Game, after: Game): boolean {
    const [was, is] = [before.seats[this.seat - 1], after.seats[this.seat - 1]];
    if (!was) return false;
    const started = before.phase === "PHASE_LOBBY" && after.phase !== before.phase;
    return started || was.player_id !== is?.player_id || was.color !== is.color;
  }
}
