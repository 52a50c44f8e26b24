import { batch, computed, type Signal, signal } from "@preact/signals";
import { type CallOptions, call } from "../../../api/call";
import { History } from "../../../api/feed/history";
import type { Sending } from "../../../api/feed/outbox";
import { sightReader } from "../../../api/feed/sightReader";
import { randomHex } from "../../../api/random";
import type { Command, Game, Move, Sparse, TryTurnRequest, TurnReview } from "../../../api/types";
import type { PlayFeed } from "../playFeed";

type Request = Omit<TryTurnRequest, "commands"> & { commands: Sparse<Command>[] };
type Listener = (moves: Move[], game: Game) => void;

/** One turn of a finished game, played again. Neither the server nor this browser stores any of it. */
export class Attempt implements PlayFeed {
  readonly id: string;
  readonly seat: number;
  readonly game: Signal<Game | undefined>;
  /** The real game's up to the turn, as the seat saw them, and then the attempt's own. */
  readonly moves: History["moves"];
  readonly complete = computed(() => this.moves.value.length >= (this.game.value?.version ?? 0));
  readonly shared = computed(() => false);
  readonly outbox = { waiting: signal<readonly Sending[]>([]), resume: () => [] };
  /** The turn has ended, and can be graded. */
  readonly over = signal(false);
  private readonly history: History;
  private readonly listeners = new Set<Listener>();

  /** It has dice of its own, and calls the server until `signal` aborts. */
  static async begin(
    game_id: string,
    start_version: number,
    signal: AbortSignal,
  ): Promise<Attempt> {
    const request = { game_id, start_version, seed: randomHex(), commands: [] };
    const options = { signal, retries: Infinity };
    return new Attempt(request, options, (await call("TryTurn", request, options)).game);
  }

  private constructor(
    private request: Request,
    private readonly options: CallOptions,
    readonly start: Game,
  ) {
    this.id = start.id;
    this.seat = start.viewer_seat;
    this.game = signal(this.seated(start));
    this.history = new History(sightReader(start.id, options)(this.seat));
    this.moves = this.history.moves;
    // Only the log and what was last seen in the fog need these, so the turn goes on without.
    this.history.fill(start.version, false).catch(() => undefined);
  }

  onMoves(listener: Listener): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  async play(command: Sparse<Command>, _seat?: number, next?: Sparse<Command>): Promise<Move> {
    this.outbox.waiting.value = [{ game_id: this.id, request_id: randomHex(), command, next }];
    try {
      const move = await this.send(command);
      return next ? await this.send(next) : move;
    } finally {
      this.outbox.waiting.value = [];
    }
  }

  async grade(): Promise<TurnReview> {
    return (await call("GradeTurn", this.request, this.options)).turn;
  }

  private async send(command: Sparse<Command>): Promise<Move> {
    const request = { ...this.request, commands: [...this.request.commands, command] };
    const { game, move, over } = await call("TryTurn", request, this.options);
    this.request = request;
    batch(() => {
      this.game.value = this.seated(game);
      this.history.add([move]);
      for (const listener of this.listeners) listener([move], game);
      this.over.value = over;
    });
    return move;
  }

  private seated(game: Game): Game & { tried_seat: number } {
    return { ...game, tried_seat: this.seat };
  }
}
