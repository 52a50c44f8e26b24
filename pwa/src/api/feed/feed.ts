import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { type CallOptions, call } from "../call";
import { connection } from "../connection";
import { credentials } from "../credentials";
import { keepReceipt } from "../receipts";
import { Refusal, refused } from "../refusal";
import { withQuery } from "../request";
import { Stream } from "../stream";
import type * as v1 from "../types";
import { type Copy, covered, readCopy, writeCopy } from "./copies";
import { History, readRange } from "./history";
import { withLaterFields } from "./release1";
import { keepSightings } from "./sightings";

const SAVE_DELAY_MS = 1000;
const HIDDEN_POLL_MS = 5000;
const PAGE_SIZE = 1000;
/** These mean the same whatever has been played meanwhile. */
const TIMELESS = ["resign", "set_defense", "step_away", "come_back", "auto_setup", "vote_end"];

type MovesListener = (moves: v1.Move[], game: v1.Game) => void;

/** One game, kept equal to the server's for as long as the page shows it. */
export class Feed {
  private readonly history = new History((after) => this.readMoves(after));

  readonly game = signal<v1.Game | undefined>(undefined);
  readonly board = signal<v1.Board | undefined>(undefined);
  readonly moves = this.history.moves;
  /** `moves` were read after the end: they are all that the server will tell. */
  readonly revealed = this.history.revealed;
  readonly chat = signal<v1.ChatMessage[]>([]);
  readonly presence = signal<v1.Presence>({ seats: [], spectators: 0 });
  /** Why the game cannot be shown at all. */
  readonly refusal = signal<Refusal | undefined>(undefined);
  /** `moves` reach the game's version and, if it has ended, hold its secrets. */
  readonly complete = computed(() => {
    const game = this.game.value;
    const current = !!game && this.moves.value.length >= game.version;
    return current && (game.phase !== "PHASE_FINISHED" || this.history.revealed.value);
  });

  private seat = 0;
  private copy?: Copy;
  private stream?: Stream<v1.WatchGameResponse>;
  private saving?: ReturnType<typeof setTimeout>;
  private readonly listeners = new Set<MovesListener>();
  private readonly closing = new AbortController();
  private readonly options: CallOptions;

  constructor(
    readonly id: string,
    private readonly anonymous = false,
  ) {
    this.options = { anonymous, signal: this.closing.signal, retries: Infinity };
    void this.open();
  }

  close(): void {
    this.closing.abort();
    this.stream?.close();
    if (this.saving) void this.save();
  }

  /** Tells of each move that is made while the page is open, once and in order. */
  onMoves(listener: MovesListener): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  /** Tries until the server answers, and resolves once `game` shows the move. */
  async play(command: v1.Sparse<v1.Command>, seat = this.game.peek()?.viewer_seat) {
    const timeless = TIMELESS.some((kind) => kind in command);
    const expected_version = timeless ? undefined : this.game.peek()?.version;
    try {
      const request = { game_id: this.id, seat, command, expected_version };
      const { move, game } = await call("Play", request, { retries: Infinity });
      await this.take(move, game);
      return move;
    } catch (error) {
      // The stream should have told of whatever came between.
      if (refused(error, "STALE_VERSION")) this.stream?.reopen();
      throw error;
    }
  }

  async table(command: v1.Sparse<v1.TableCommand>): Promise<void> {
    const { move, game } = await call("ChangeTable", { game_id: this.id, command });
    await this.take(move, game);
  }

  /** For a player with several seats: whose secrets to show. 0 covers them all. */
  async viewAs(seat: number): Promise<void> {
    if (seat === this.seat) return;
    this.seat = seat;
    this.stream?.reopen();
    await this.refresh();
  }

  /** Catches up with the server without the stream's help. */
  async refresh(): Promise<void> {
    const seat = this.seat;
    const { game } = await call("GetGame", { game_id: this.id, seat }, this.options);
    const known = this.game.peek()?.version ?? game.version;
    const missed = await readRange((after) => this.readMoves(after), known, game.version);
    if (seat === this.seat) this.accept(missed, game);
  }

  private get viewer(): string {
    return (!this.anonymous && credentials.value?.player.id) || "";
  }

  private async open(): Promise<void> {
    const copy = await readCopy(this.id);
    if (this.closing.signal.aborted) return;
    // Release 1 kept no sightings, so its copy is the only record of what it was shown.
    if (copy) keepSightings(copy.game, copy.moves, "read");
    if (copy && (copy.viewer === this.viewer || copy.revealed)) {
      this.copy = copy;
      this.board.value = copy.board;
      this.history.restore(copy.moves, copy.revealed);
    }
    this.stream = new Stream({
      anonymous: this.anonymous,
      url: () => this.streamUrl(),
      onMessage: (message) => this.receive(message),
      onRefusal: (refusal) => this.refuse(refusal),
    });
    let viewer = this.viewer;
    const stop = effect(() => {
      if (connection.value !== "online") untracked(() => this.showCopy());
      if (viewer === this.viewer) return;
      viewer = this.viewer;
      this.seat = 0;
      this.stream?.reopen();
      untracked(() => this.inBackground(this.refresh()));
    });
    // A hidden tab has no stream, yet its title should still say when it is the player's turn.
    const poll = setInterval(() => {
      const live = this.game.peek()?.phase !== "PHASE_FINISHED";
      if (document.hidden && live && connection.peek() === "online") {
        this.inBackground(this.refresh());
      }
    }, HIDDEN_POLL_MS);
    this.closing.signal.addEventListener("abort", () => {
      stop();
      clearInterval(poll);
    });
  }

  private streamUrl(): string {
    return withQuery(`/v1/games/${encodeURIComponent(this.id)}/stream`, {
      seat: this.seat || undefined,
      after_version: this.game.peek()?.version,
      after_chat_id: this.chat.peek().at(-1)?.id ?? "0",
    });
  }

  private showCopy(): void {
    if (!this.copy || this.game.value) return;
    this.chat.value = this.copy.chat;
    this.accept([], this.copy.game);
  }

  private receive({ moves, game, chat, presence }: v1.WatchGameResponse): void {
    batch(() => {
      if (game) this.accept(moves, game);
      if (presence) this.presence.value = presence;
      if (chat.length) this.chat.value = [...this.chat.value, ...chat];
    });
  }

  private refuse(refusal: Refusal): void {
    // Three can be mended: the server went back to a backup, or the seat or the token is gone.
    if (refusal.reason === "VERSION_AHEAD") this.startAfresh();
    else if (refusal.reason === "NOT_YOUR_SEAT" && this.seat) this.seat = 0;
    else if (refusal.reason !== "TOKEN_INVALID") {
      this.refusal.value = refusal;
      return;
    }
    this.stream?.reopen();
  }

  private startAfresh(): void {
    this.copy = undefined;
    this.game.value = undefined;
    this.chat.value = [];
    this.history.restore([], false);
  }

  /** Takes the answer to a command, which may come before or after the stream tells of it. */
  private async take(move: v1.Move, game: v1.Game): Promise<void> {
    const shown = this.game.peek();
    if (!shown || move.version <= shown.version || this.closing.signal.aborted) return;
    const follows = move.version === shown.version + 1 && game.viewer_seat === shown.viewer_seat;
    if (follows && (!this.seat || this.seat === game.viewer_seat)) this.accept([move], game);
    else await this.refresh();
  }

  private accept(moves: v1.Move[], received: v1.Game): void {
    const game = withLaterFields(received);
    const before = this.game.peek();
    if (before && game.version < before.version) return;
    const fresh = moves.filter((move) => move.version > (before?.version ?? 0));
    keepSightings(game, fresh, "live");
    batch(() => {
      this.game.value = game;
      this.history.add(fresh);
      if (fresh.length) for (const listener of this.listeners) listener(fresh, game);
    });
    const finished = game.phase === "PHASE_FINISHED";
    if (!before || (finished && before.phase !== game.phase)) {
      keepReceipt(game);
      if (!this.board.peek()) this.inBackground(this.loadBoard(game));
      this.inBackground(this.history.fill(game.version, finished).then(() => this.saveSoon()));
    }
    this.saveSoon();
  }

  private async loadBoard(game: v1.Game): Promise<void> {
    const request = { board_id: game.rules?.board_id, game_id: game.id };
    this.board.value = (await call("GetBoard", request, this.options)).board;
    this.saveSoon();
  }

  private async readMoves(after_version: number): Promise<v1.Move[]> {
    const request = { game_id: this.id, seat: this.seat, after_version, page_size: PAGE_SIZE };
    const game = this.game.peek();
    const { moves } = await call("ListMoves", request, this.options);
    if (game) keepSightings(game, moves, "read");
    return moves;
  }

  private inBackground(work: Promise<void>): void {
    work.catch((error: unknown) => {
      if (this.closing.signal.aborted) return;
      if (!(error instanceof Refusal)) throw error;
      this.refuse(error);
    });
  }

  private saveSoon(): void {
    if (!this.anonymous) this.saving ??= setTimeout(() => this.save(), SAVE_DELAY_MS);
  }

  private async save(): Promise<void> {
    clearTimeout(this.saving);
    this.saving = undefined;
    const [shown, board, moves] = [this.game.peek(), this.board.peek(), this.moves.peek()];
    if (!shown || !board || shown.phase === "PHASE_LOBBY" || !this.complete.peek()) return;
    const revealed = this.history.revealed.peek();
    // Whoever opens a passed-round phone next may be another person.
    const game = this.seat && !revealed ? covered(shown) : shown;
    const copy = { game, board, moves, revealed, chat: this.chat.peek(), viewer: this.viewer };
    const written = await writeCopy(copy, this.history.saved);
    if (written && revealed === this.history.revealed.peek()) this.history.saved = moves.length;
  }
}
