import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { type CallOptions, call } from "../call";
import { connection } from "../connection";
import { credentials } from "../credentials";
import { keepReceipt } from "../receipts";
import { Refusal, refused } from "../refusal";
import { withQuery } from "../request";
import { covered, coveredMove, isShared, seatsOf } from "../secrets";
import { Stream } from "../stream";
import type * as v1 from "../types";
import { type Copy, readCopy, writeCopy } from "./copies";
import { History, readRange } from "./history";
import { withLaterFields } from "./release1";
import { Seating } from "./seating";
import { keepSightings } from "./sightings";
import { isWhisper, mayRead, merged, sealed } from "./whispers";

const SAVE_DELAY_MS = 1000;
const HIDDEN_POLL_MS = 5000;
const PAGE_SIZE = 1000;
/** These mean the same whatever has been played meanwhile. */
const TIMELESS = ["resign", "set_defense", "step_away", "come_back", "auto_setup", "vote_end"];

type MovesListener = (moves: v1.Move[], game: v1.Game) => void;

/**
 * One game, kept equal to the server's for as long as the page shows it. On a shared device it
 * holds one seat's view at most, and its log is a spectator's until the end.
 */
export class Feed {
  private readonly history = new History((after) => this.readMoves(after));

  readonly game = signal<v1.Game | undefined>(undefined);
  readonly board = signal<v1.Board | undefined>(undefined);
  readonly moves = this.history.moves;
  /** `moves` were read after the end: they are all that the server will tell. */
  readonly revealed = this.history.revealed;
  readonly filled = this.history.filled;
  /** The player holds several seats, and passes this device round. */
  readonly shared = computed(() => !!this.game.value && isShared(this.game.value, this.viewer));
  /** The seat of the person who has the device. On a shared one, 0 until somebody says so. */
  readonly holder = computed(() => {
    const game = this.game.value;
    if (!game || !this.shared.value) return (game && seatsOf(game, this.viewer)[0]?.number) ?? 0;
    return this.taken.value === game.viewer_seat ? game.viewer_seat : 0;
  });
  readonly seating = computed(
    () => this.game.value && new Seating(this.game.value, this.moves.value),
  );
  /** Every message for this device. On a shared one, only the holder's whispers have their text. */
  readonly mail = signal<readonly v1.ChatMessage[]>([]);
  /** The messages that the holder may read. */
  readonly chat = computed(() => {
    const [holder, seating] = [this.holder.value, this.seating.value];
    const seatless = !!this.viewer && !holder && !this.shared.value;
    return this.mail.value.filter(
      (message) => message.text && (seatless || (seating && mayRead(message, holder, seating))),
    );
  });
  readonly presence = signal<v1.Presence>({ seats: [], spectators: 0 });
  /** Why the game cannot be shown at all. */
  readonly refusal = signal<Refusal | undefined>(undefined);
  /** `moves` reach the game's version and, if it has ended, hold its secrets. */
  readonly complete = computed(() => {
    const game = this.game.value;
    const current = !!game && this.moves.value.length >= game.version;
    return current && (game.phase !== "PHASE_FINISHED" || this.history.revealed.value);
  });

  /** The seat whose view is asked for. 0 leaves it to the server. */
  private seat = 0;
  /** That seat, if its player has said that it has the device. */
  private readonly taken = signal(0);
  /** The last message that the stream has brought. */
  private chatId = "0";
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
    this.followPlayer();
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

  /** On a shared device: whose game to show, without its whispers. 0 covers all, and at once. */
  viewAs(seat: number): Promise<void> {
    return this.switchTo(seat, 0);
  }

  /** On a shared device: that seat's player has it in hand. */
  handTo(seat: number): Promise<void> {
    return this.switchTo(seat, seat);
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

  private async switchTo(seat: number, taken: number): Promise<void> {
    if (seat === this.seat && taken === this.taken.peek()) return;
    this.seat = seat;
    batch(() => {
      this.taken.value = taken;
      const game = this.game.peek();
      if (game?.viewer_seat && game.viewer_seat !== seat && this.shared.peek()) {
        this.game.value = covered(game);
      }
      this.keepMail([]);
    });
    if (taken) this.rereadSealed();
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
        this.chatId = "0";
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
      this.board.value = copy.board;
      this.history.restore(copy.moves, copy.revealed);
    }
    this.stream = new Stream({
      anonymous: this.anonymous,
      url: () => this.streamUrl(),
      onMessage: (message) => this.receive(message),
      onRefusal: (refusal) => this.refuse(refusal),
    });
    const stop = effect(() => {
      if (connection.value !== "online") untracked(() => this.showCopy());
    });
    // Out of sight the device may change hands, perhaps with the game going on in another tab.
    const onHidden = () => document.hidden && this.taken.peek() && this.viewAs(0);
    addEventListener("visibilitychange", onHidden);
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
      removeEventListener("visibilitychange", onHidden);
    });
  }

  private streamUrl(): string {
    return withQuery(`/v1/games/${encodeURIComponent(this.id)}/stream`, {
      seat: this.seat || undefined,
      after_version: this.game.peek()?.version,
      after_chat_id: this.chatId,
    });
  }

  private showCopy(): void {
    if (!this.copy || this.game.value) return;
    this.accept([], this.copy.game);
    this.keepMail(this.copy.chat.filter((message) => this.viewer || !isWhisper(message)));
  }

  private receive({ moves, game, chat, presence }: v1.WatchGameResponse): void {
    this.chatId = chat.at(-1)?.id ?? this.chatId;
    batch(() => {
      if (game) this.accept(moves, game);
      if (presence) this.presence.value = presence;
      if (chat.length) this.keepMail(chat);
    });
  }

  private keepMail(news: readonly v1.ChatMessage[]): void {
    const [seating, reader] = [this.seating.peek(), this.taken.peek()];
    const hides = seating && this.shared.peek();
    this.mail.value = merged(this.mail.peek(), news).map((message) =>
      hides && !mayRead(message, reader, seating) ? sealed(message) : message,
    );
  }

  /** Has the stream's next connection bring the whispers whose text was dropped. */
  private rereadSealed(): void {
    if (this.mail.peek().some(({ text }) => !text)) this.chatId = "0";
  }

  private refuse(refusal: Refusal): void {
    // Three can be mended: the server went back to a backup, or the seat or the token is gone.
    if (refusal.reason === "VERSION_AHEAD") this.startAfresh();
    else if (refusal.reason === "NOT_YOUR_SEAT" && this.seat) void this.viewAs(0);
    else if (refusal.reason !== "TOKEN_INVALID") {
      this.refusal.value = refusal;
      return;
    }
    this.stream?.reopen();
  }

  private startAfresh(): void {
    this.copy = undefined;
    this.game.value = undefined;
    this.mail.value = [];
    this.chatId = "0";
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
    const before = this.game.peek();
    if (this.closing.signal.aborted || (before && received.version < before.version)) return;
    const [wasShared, shared] = [this.shared.peek(), isShared(received, this.viewer)];
    const reseated = shared !== wasShared || (before && this.unseats(before, received));
    const unwanted =
      shared && received.viewer_seat && (reseated || received.viewer_seat !== this.seat);
    const game = withLaterFields(unwanted ? covered(received) : received);
    const finished = game.phase === "PHASE_FINISHED";
    const fresh = moves.filter((move) => move.version > (before?.version ?? 0));
    const logged = shared && !finished ? fresh.map(coveredMove) : fresh;
    keepSightings(game, fresh, "live");
    batch(() => {
      this.game.value = game;
      this.history.add(logged);
      if (before && shared && !wasShared && !finished) this.history.rewrite(coveredMove);
      if (reseated && (before || this.seat)) this.putDown();
      if (!fresh.length) return;
      for (const listener of this.listeners) listener(unwanted ? logged : fresh, game);
    });
    if (!before || (finished && before.phase !== game.phase)) {
      keepReceipt(game);
      if (!this.board.peek()) this.inBackground(this.loadBoard(game));
      this.inBackground(this.history.fill(game.version, finished).then(() => this.saveSoon()));
    }
    this.saveSoon();
  }

  /** Whether the seat on view may be another person's now, or its game has just begun. */
  private unseats(before: v1.Game, after: v1.Game): boolean {
    const [was, is] = [before.seats[this.seat - 1], after.seats[this.seat - 1]];
    if (!was) return false;
    const started = before.phase === "PHASE_LOBBY" && after.phase !== before.phase;
    return started || was.player_id !== is?.player_id || was.color !== is.color;
  }

  /** Forgets who had the device, after a change of its seats. */
  private putDown(): void {
    this.seat = 0;
    this.taken.value = 0;
    this.keepMail([]);
    if (!this.shared.peek()) this.rereadSealed();
    this.stream?.reopen();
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
    const hides = game && game.phase !== "PHASE_FINISHED" && isShared(game, this.viewer);
    return hides ? moves.map(coveredMove) : moves;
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
    const [game, board, moves] = [this.game.peek(), this.board.peek(), this.moves.peek()];
    if (!game || !board || game.phase === "PHASE_LOBBY" || !this.complete.peek()) return;
    const revealed = this.history.revealed.peek();
    const copy = { game, board, moves, revealed, chat: this.chat.peek(), viewer: this.viewer };
    const written = await writeCopy(copy, this.history.saved);
    if (written && revealed === this.history.revealed.peek()) this.history.saved = moves.length;
  }
}
