import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { type CallOptions, call } from "../call";
import { connection } from "../connection";
import { credentials } from "../credentials";
import { DEFAULT_BOARD } from "../drawings/kept";
import { keepReceipt } from "../receipts";
import { Refusal, refused } from "../refusal";
import { withQuery } from "../request";
import { covered, coverFor, isShared } from "../secrets";
import { Stream } from "../stream";
import type * as v1 from "../types";
import { type Copy, readCopy } from "./copies";
import { tendWhileHidden } from "./hiddenTab";
import { History, readRange } from "./history";
import { Mailbox } from "./mailbox";
import { Outbox } from "./outbox";
import { withLaterFields } from "./release1";
import { Saver } from "./saver";
import { Seating } from "./seating";
import { keepSightings } from "./sightings";
import { Viewpoint } from "./viewpoint";
import { isWhisper, mayRead } from "./whispers";

const PAGE_SIZE = 1000;

type Command = v1.Sparse<v1.Command>;
type MovesListener = (moves: v1.Move[], game: v1.Game) => void;

/**
 * One game, kept equal to the server's for as long as the page shows it. On a shared device it
 * holds one seat's view at most, and its log is a spectator's until the end.
 */
export class Feed {
  private readonly history = new History((after) => this.readMoves(after));
  private readonly mailbox: Mailbox = new Mailbox((message) => {
    const seating = this.seating.peek();
    return !!seating && this.shared.peek() && !mayRead(message, this.view.taken.peek(), seating);
  });
  private readonly saver = new Saver(this.history, () => {
    const [game, board] = [this.game.peek(), this.board.peek()];
    const worthIt = !this.anonymous && game?.phase !== "PHASE_LOBBY" && this.complete.peek();
    if (worthIt && game && board)
      return { game, board, chat: this.chat.peek(), viewer: this.viewer, revision: this.revision };
  });

  readonly game = signal<v1.Game | undefined>(undefined);
  readonly board = signal<v1.Board | undefined>(undefined);
  readonly moves = this.history.moves;
  /** `moves` were read after the end: they are all that the server will tell. */
  readonly revealed = this.history.revealed;
  readonly filled = this.history.filled;
  private readonly view = new Viewpoint(this.game, () => this.viewer);
  readonly shared = this.view.shared;
  readonly holder = this.view.holder;
  readonly seating = computed(
    () => this.game.value && new Seating(this.game.value, this.moves.value),
  );
  /** Every message for this device. On a shared one, only the holder's whispers have their text. */
  readonly mail = this.mailbox.messages;
  /** The messages that the holder may read. */
  readonly chat = computed(() => {
    const [holder, seating] = [this.holder.value, this.seating.value];
    const seatless = !!this.viewer && !holder && !this.shared.value;
    return this.mail.value.filter(
      (message) => message.text && (seatless || (seating && mayRead(message, holder, seating))),
    );
  });
  readonly outbox: Outbox;
  readonly presence = signal<v1.Presence>({ seats: [], spectators: 0 });
  /** Why the game cannot be shown at all. */
  readonly refusal = signal<Refusal | undefined>(undefined);
  /** `moves` reach the game's version and, if it has ended, hold its secrets. */
  readonly complete = computed(() => {
    const game = this.game.value;
    const current = !!game && this.moves.value.length >= game.version;
    return current && (game.phase !== "PHASE_FINISHED" || this.history.revealed.value);
  });

  private copy?: Copy;
  private revision = 0;
  private stream?: Stream<v1.WatchGameResponse>;
  private readonly listeners = new Set<MovesListener>();
  private readonly closing = new AbortController();
  private readonly options: CallOptions;

  constructor(
    readonly id: string,
    private readonly anonymous = false,
  ) {
    this.options = { anonymous, signal: this.closing.signal, retries: Infinity };
    this.outbox = new Outbox({
      id,
      shared: () => this.shared.peek(),
      take: (move, game) => this.take(move, game),
    });
    this.followPlayer();
    void this.open();
  }

  close(): void {
    this.closing.abort();
    this.stream?.close();
    void this.saver.flush();
  }

  /** Tells of each move that is made while the page is open, once and in order. */
  onMoves(listener: MovesListener): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  /** Tries until the server answers, and resolves once `game` shows the move, and `next` after it. */
  async play(command: Command, seat = this.game.peek()?.viewer_seat, next?: Command) {
    try {
      return await this.outbox.send(command, seat, this.game.peek()?.version, next);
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

  /** On a shared device: whose game to show, without its whispers. 0 covers all, and at once. */
  viewAs(seat: number): Promise<void> {
    return this.switchTo(seat, 0);
  }

  /** On a shared device: that seat's player has it in hand. */
  handTo(seat: number): Promise<void> {
    return this.switchTo(seat, seat);
  }

  /** Stops showing messages that the server no longer gives this player. */
  dropChat(unwanted: (message: v1.ChatMessage) => boolean): void {
    this.mailbox.drop(unwanted);
    this.saver.soon();
  }

  /** Catches up with the server without the stream's help. */
  async refresh(): Promise<void> {
    const seat = this.view.seat;
    const { game } = await call("GetGame", { game_id: this.id, seat }, this.options);
    const known = this.game.peek()?.version ?? game.version;
    const missed = await readRange((after) => this.readMoves(after), known, game.version);
    if (seat === this.view.seat) this.accept(missed, game);
  }

  private get viewer(): string {
    return (!this.anonymous && credentials.value?.player.id) || "";
  }

  private async switchTo(seat: number, taken: number): Promise<void> {
    if (seat === this.view.seat && taken === this.view.taken.peek()) return;
    this.view.seat = seat;
    batch(() => {
      this.view.taken.value = taken;
      const game = this.game.peek();
      if (game?.viewer_seat && game.viewer_seat !== seat && this.shared.peek()) {
        this.game.value = covered(game);
      }
      this.mailbox.seal();
    });
    if (taken) this.mailbox.rereadSealed();
    this.stream?.reopen();
    if (seat) await this.refresh();
  }

  /** A spectator may become a player. When a player leaves the browser, its feed ends. */
  private followPlayer(): void {
    let viewer = this.viewer;
    const stop = effect(() => {
      const former = viewer;
      viewer = this.viewer;
      if (viewer === former) return;
      untracked(() => {
        if (former) {
          this.startAfresh();
          return this.close();
        }
        this.mailbox.lastId = "0";
        this.stream?.reopen();
        this.inBackground(this.refresh());
      });
    });
    this.closing.signal.addEventListener("abort", stop);
  }

  private async open(): Promise<void> {
    const copy = await readCopy(this.id);
    if (this.closing.signal.aborted) return;
    // Release 1 kept no sightings, so its copy is the only record of what it was shown.
    if (copy) keepSightings(copy.game, copy.moves, "read");
    if (copy && (copy.viewer === this.viewer || copy.revealed)) {
      this.copy = copy;
      this.revision = copy.revision ?? 0;
      this.board.value = copy.board;
      this.history.restore(copy.moves, copy.revealed);
    }
    if (!this.board.peek()) this.inBackground(this.loadBoard());
    this.stream = new Stream({
      anonymous: this.anonymous,
      url: () => this.streamUrl(),
      onMessage: (message) => this.receive(message),
      onRefusal: (refusal) => this.refuse(refusal),
    });
    const stop = effect(() => {
      if (connection.value !== "online") untracked(() => this.showCopy());
    });
    this.closing.signal.addEventListener("abort", stop);
    // Out of sight the device may change hands, perhaps with the game going on in another tab.
    const onHidden = () => this.view.taken.peek() && this.viewAs(0);
    const refresh = () =>
      this.game.peek()?.phase !== "PHASE_FINISHED" && this.inBackground(this.refresh());
    tendWhileHidden({ onHidden, refresh }, this.closing.signal);
  }

  private streamUrl(): string {
    return withQuery(`/v1/games/${encodeURIComponent(this.id)}/stream`, {
      seat: this.view.seat || undefined,
      after_version: this.game.peek()?.version,
      after_chat_id: this.mailbox.lastId,
    });
  }

  private showCopy(): void {
    if (!this.copy || this.game.value) return;
    this.accept([], this.copy.game);
    this.mailbox.keep(this.copy.chat.filter((message) => this.viewer || !isWhisper(message)));
  }

  private receive(response: v1.WatchGameResponse): void {
    const { moves, game, chat, presence, removed_chat_ids, revision } = response;
    if (revision && revision !== this.revision) {
      this.revision = revision;
      // A player has been erased, whose name may be in all that was read before.
      if (this.copy || this.game.peek()) {
        this.startAfresh();
        return void this.stream?.reopen();
      }
    }
    batch(() => {
      if (game) this.accept(moves, game);
      if (presence) this.presence.value = presence;
      this.mailbox.receive(chat);
      if (removed_chat_ids?.length) this.dropChat(({ id }) => removed_chat_ids.includes(id));
    });
  }

  private refuse(refusal: Refusal): void {
    // Three can be mended: the server went back to a backup, or the seat or the token is gone.
    if (refusal.reason === "VERSION_AHEAD") this.startAfresh();
    else if (refusal.reason === "NOT_YOUR_SEAT" && this.view.seat) void this.viewAs(0);
    else if (refusal.reason !== "TOKEN_INVALID") {
      this.refusal.value = refusal;
      return;
    }
    this.stream?.reopen();
  }

  private startAfresh(): void {
    this.copy = undefined;
    this.game.value = undefined;
    this.mailbox.clear();
    this.history.restore([], false);
  }

  /** Takes the answer to a command, which may come before or after the stream tells of it. */
  private async take(move: v1.Move, game: v1.Game): Promise<void> {
    const shown = this.game.peek();
    if (!shown || move.version <= shown.version || this.closing.signal.aborted) return;
    const follows = move.version === shown.version + 1 && game.viewer_seat === shown.viewer_seat;
    if (follows && (!this.view.seat || this.view.seat === game.viewer_seat))
      this.accept([move], game);
    else await this.refresh();
  }

  private accept(moves: v1.Move[], received: v1.Game): void {
    const before = this.game.peek();
    if (this.closing.signal.aborted || (before && received.version < before.version)) return;
    const { wasShared, shared, reseated, unwanted } = this.view.judge(received);
    const game = withLaterFields(unwanted ? covered(received) : received);
    const finished = game.phase === "PHASE_FINISHED";
    const fresh = moves.filter((move) => move.version > (before?.version ?? 0));
    const logged = shared && !finished ? fresh.map(coverFor(game)) : fresh;
    keepSightings(game, fresh, "live");
    batch(() => {
      this.game.value = game;
      this.followBoard(fresh, game);
      this.history.add(logged);
      if (before && shared && !wasShared && !finished) this.history.rewrite(coverFor(game));
      if (reseated && (before || this.view.seat)) this.putDown();
      if (!fresh.length) return;
      this.outbox.notice(fresh);
      for (const listener of this.listeners) listener(unwanted ? logged : fresh, game);
    });
    if (!before || (finished && before.phase !== game.phase)) {
      keepReceipt(game);
      this.inBackground(this.history.fill(game.version, finished).then(() => this.saver.soon()));
    }
    this.saver.soon();
  }

  /** Forgets who had the device, after a change of its seats. */
  private putDown(): void {
    this.view.seat = 0;
    this.view.taken.value = 0;
    this.mailbox.seal();
    if (!this.shared.peek()) this.mailbox.rereadSealed();
    this.stream?.reopen();
  }

  /** Given a game, the server ignores the board's id, so this need not wait for the game. */
  private async loadBoard(): Promise<void> {
    const request = { board_id: DEFAULT_BOARD, game_id: this.id };
    const { board } = await call("GetBoard", request, { ...this.options, anonymous: true });
    if (isBoardOf(board, this.game.peek())) this.board.value = board;
    else if (!this.board.peek()) await this.refresh().then(() => this.loadBoard());
    this.saver.soon();
  }

  /** A lobby can change its board. The move brings the new one, unless the move was missed. */
  private followBoard(moves: v1.Move[], game: v1.Game): void {
    const events = moves.flatMap((move) => move.events);
    const brought = events.findLast((event) => event.rules_changed?.board)?.rules_changed?.board;
    const board = brought ?? this.board.peek();
    if (!board) return;
    this.board.value = isBoardOf(board, game) ? board : undefined;
    if (!this.board.peek()) this.inBackground(this.loadBoard());
  }

  private async readMoves(after_version: number): Promise<v1.Move[]> {
    const request = { game_id: this.id, seat: this.view.seat, after_version, page_size: PAGE_SIZE };
    const game = this.game.peek();
    const { moves } = await call("ListMoves", request, this.options);
    if (game) keepSightings(game, moves, "read");
    const hides = game && game.phase !== "PHASE_FINISHED" && isShared(game, this.viewer);
    return hides ? moves.map(coverFor(game)) : moves;
  }

  private inBackground(work: Promise<void>): void {
    work.catch((error: unknown) => {
      if (this.closing.signal.aborted) return;
      if (!(error instanceof Refusal)) throw error;
      this.refuse(error);
    });
  }
}

function isBoardOf(board: v1.Board, game: v1.Game | undefined): boolean {
  return !game?.rules || game.rules.board_id === board.id;
}
