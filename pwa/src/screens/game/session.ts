import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { Feed } from "../../api/feed/feed";
import { mySeats } from "../../api/identity";
import { covered, isUnderFog } from "../../api/secrets";
import type { Board, Command, Game, Move, Sparse } from "../../api/types";
import type { BoardProps } from "../../board/Board";
import { toast } from "../../design/toast";
import type { Stroke } from "../../features/coach/strokes";
import { describeTerritory } from "../../features/narration/words";
import { type Beat, beatsOf, coveredBeat } from "../../features/playback/beats";
import { isPressed } from "../../features/playback/pressed";
import { Queue } from "../../features/playback/queue";
import { refusalText } from "../../i18n/refusals";
import { isFoggy } from "../../model/fog";
import { Land } from "../../model/land";
import { lastSeenIn } from "../../model/lastSeen";
import { type Picture, pictureAfter } from "../../model/picture";
import { rollsOf } from "../../model/rolls";
import { chime } from "../../platform/sound";
import type { PlayFeed } from "./playFeed";
import { pace, SPEEDS } from "./preferences";
import { Passing } from "./state/passing";
import { keepPlacements } from "./state/placements";
import { SeatLog } from "./state/seatLog";
import { Voice } from "./state/voice";
import { t } from "./text";
import { turnOf, withAttackEnded } from "./turn/endAttack";
import { afterMove, type Draft, EMPTY, stepOf, stillLegal, tap } from "./turn/interaction";
import { objection } from "./turn/objection";

export type PanelName = "goal" | "cards" | "log" | "chat" | "territories" | "seats" | "menu";

/** The coach's plan for the game at one version, and what the map shows of it. */
export interface Hint extends Pick<BoardProps, "overlay" | "focus"> {
  version: number;
  strokes: readonly Stroke[];
}

/** One open game screen: what it shows, what the player has picked, and what is being sent. */
export class GameSession {
  readonly queue = new Queue({
    onBeat: (beat, seen) => this.onBeat(beat, seen),
    speed: () => SPEEDS[pace.peek()] ?? 1,
    pressed: () => isPressed(this.live),
  });
  /** The game that the controls work on. It stands still while the queue plays. */
  readonly game;
  /** What the board shows. It runs behind the server while the queue plays. */
  readonly picture = computed<Picture>(
    () => (this.queue.playing.value && this.queue.beat.value?.picture) || this.game.value,
  );
  readonly land = computed((): Land => {
    const picture = this.picture.value;
    const recalls = isFoggy(picture) && this.me.value && this.log.complete.value;
    const lastSeen = recalls ? lastSeenIn(this.log.moves.value, picture) : undefined;
    return new Land(this.board, picture, lastSeen);
  });
  /** Other seats' moves are playing, and the player is not asked for anything yet. */
  readonly watching = computed(() => {
    const beat = this.queue.beat.value;
    return (
      this.queue.playing.value && !(beat?.own && beat.picture.turn_seat === beat.before.turn_seat)
    );
  });
  /** Says whose move is on show: for another seat's move, that is the picture before it. */
  readonly moment = computed(() => {
    const beat = this.queue.beat.value;
    return this.watching.value && beat && !beat.own ? beat.before : this.picture.value;
  });
  readonly step = computed(() =>
    this.watching.value || !this.me.value ? "wait" : stepOf(this.game.value),
  );
  readonly draft = computed(() => stillLegal(this.game.value, this.picked.value));
  readonly sending = computed(() => this.feed.outbox.waiting.value.length > 0);
  /** The route that is being run, from its source. */
  readonly route = signal<readonly string[] | undefined>(undefined);
  /** A finger is drawing on the map, which must keep still under it. */
  readonly tracing = signal(false);
  readonly log: SeatLog;
  readonly peeking;
  readonly handover;
  /** The seat whose secrets may be shown: none for a spectator, or while the phone changes hands. */
  readonly me = computed(() => {
    const { seats, viewer_seat } = this.game.value;
    const passing = this.handover.value && "cover" in this.handover.value;
    return passing || viewer_seat !== this.live.viewer_seat ? undefined : seats[viewer_seat - 1];
  });
  readonly panel = signal<PanelName | undefined>(undefined);
  readonly voice = new Voice();
  readonly remark = this.voice.remark;
  readonly spoken = this.voice.spoken;
  /** The territory that the keyboard is on. */
  readonly cursor = signal<string | undefined>(undefined);
  /** Moves went by unseen since the player last did anything. */
  readonly missed = signal(true);
  /** The seats whose players have seen what the game is about. */
  readonly briefed = signal<readonly number[]>([]);
  /** The hints and the table's notes that have been closed. */
  readonly closedNotes = signal<readonly string[]>([]);
  /** How far down the map a note reaches, in pixels. */
  readonly noteDepth = signal(0);
  readonly takenHint = signal<Hint | undefined>(undefined);
  /** It holds until the next move. */
  readonly hint = computed(() => {
    const hint = this.takenHint.value;
    return hint && hint.version >= this.live.version ? hint : undefined;
  });
  /** The real game, with its chat and its table commands. A turn that is played again has none. */
  readonly table: Feed | undefined;
  private readonly passing: Passing;
  private following = false;
  private readonly picked = signal(EMPTY);
  /** The turn whose attack the player has ended, though the server may not have been told. */
  private readonly attackEnded = signal("");

  constructor(
    readonly feed: PlayFeed,
    readonly board: Board,
    game: Game,
  ) {
    this.game = signal(game);
    this.table = feed instanceof Feed ? feed : undefined;
    this.log = new SeatLog(feed);
    this.passing = new Passing({
      feed: this.table,
      live: () => this.live,
      panel: () => this.panel.value,
      ownTurnPlaying: () => {
        const { viewer_seat, round } = this.live;
        const playing = viewer_seat > 0 && round > 0 && this.queue.playing.value;
        return playing && this.picture.value.turn_seat === viewer_seat;
      },
    });
    this.peeking = this.passing.peeking;
    this.handover = this.passing.handover;
  }

  /** The game as the server has it, whatever the queue is showing. */
  get live(): Game {
    return this.feed.game.value ?? this.game.value;
  }

  /** Follows the feed until the returned function is called. */
  follow(): () => void {
    const unsubscribe = this.feed.onMoves((moves) => {
      const before = this.queue.last?.picture ?? this.game.peek();
      if (moves[0]?.version === before.version + 1) this.show(moves, before);
      else this.queue.skip();
    });
    let viewer = this.game.peek().viewer_seat;
    const stopShowing = effect(() => {
      const { live } = this;
      if (viewer && viewer !== live.viewer_seat) untracked(() => this.forgetView(viewer));
      viewer = live.viewer_seat;
      if (this.queue.playing.value) return;
      if (viewer !== this.game.peek().viewer_seat) this.missed.value = true;
      const ended = this.attackEnded.value === turnOf(live);
      this.game.value = ended ? withAttackEnded(live, new Land(this.board, live)) : live;
    });
    const stopCovering = this.passing.follow();
    const stopKeeping = this.table && keepPlacements(this.game, this.me, this.picked);
    const stopReading = this.log.follow();
    const stopRecalling = effect(() => {
      if (this.log.isOwn.value && this.log.complete.value) untracked(() => this.recallBattle());
    });
    this.following = true;
    for (const move of this.feed.outbox.resume()) void this.tellFate(move);
    return () => {
      this.following = false;
      unsubscribe();
      stopShowing();
      stopCovering();
      stopKeeping?.();
      stopReading();
      stopRecalling();
      this.queue.stop();
      this.voice.hush();
    };
  }

  handTo(seat: number): Promise<void> {
    return this.passing.handTo(seat);
  }

  /** Drops all that came from the view of the seat that had the device. */
  private forgetView(seat: number): void {
    const shown = this.game.peek();
    this.game.value = covered(shown);
    this.queue.rewrite(coveredBeat);
    if (isUnderFog(this.live)) {
      this.queue.clear();
      this.voice.forget();
    }
    this.passing.takenFrom(seat);
    this.remark.value = undefined;
    this.cursor.value = undefined;
    // An attacker gets the phone back from the defender, and goes on where it was.
    if (shown.round === 0 || this.live.phase === "PHASE_REINFORCE") this.picked.value = EMPTY;
  }

  /** The dice fell while the defender had the phone, and the fog took them away with its view. */
  private recallBattle(): void {
    const moves = this.log.moves.value;
    const last = moves.at(-1);
    if (!last || rollsOf(last).length === 0 || this.queue.beat.value) return;
    const before = pictureAfter(this.board, moves.slice(0, -1));
    if (before.phase === "PHASE_DEFEND") {
      this.queue.recall(beatsOf(this.board, last, before, true).at(-1));
    }
  }

  /** Moves that are shown `again` play slowly, and as others' even if this device made them. */
  show(moves: readonly Move[], start: Picture, again = false): void {
    const mine = again ? [] : mySeats(this.live).map(({ number }) => number);
    const beats: Beat[] = [];
    for (const move of moves) {
      const before = beats.at(-1)?.picture ?? start;
      const seat = before.phase === "PHASE_DEFEND" ? before.turn_seat : move.seat;
      const own = mine.includes(seat) && (seat !== move.seat || move.actor === "ACTOR_PLAYER");
      beats.push(...beatsOf(this.board, move, before, own && !document.hidden));
    }
    this.queue.add(beats, again ? SPEEDS.slow : undefined);
  }

  pick(draft: Draft): void {
    if (this.mustWait()) return;
    batch(() => {
      this.picked.value = draft;
      this.remark.value = undefined;
      this.dismissNote();
    });
  }

  endAttack(ended: boolean): void {
    if (this.mustWait()) return;
    batch(() => {
      this.queue.skip();
      this.attackEnded.value = ended ? turnOf(this.live) : "";
      this.queue.beat.value = undefined;
      this.pick(EMPTY);
    });
  }

  /** A move that is on its way is still played. Nothing is sent after it. */
  stopRoute(): void {
    this.route.value = undefined;
  }

  /** Stops a route that runs, or drops what is picked. */
  letGo(): void {
    if (this.route.peek()) this.stopRoute();
    else if (this.step.peek() === "attack" && this.draft.peek().onward) this.pick(EMPTY);
    else this.tap(null);
  }

  dismissNote(): void {
    const seat = this.game.peek().viewer_seat;
    if (!this.briefed.peek().includes(seat)) this.briefed.value = [...this.briefed.peek(), seat];
    this.missed.value = false;
  }

  tap(territory: string | null): void {
    if (this.watching.peek() && this.live.round > 0) {
      // The board on show is out of date, so the tap cannot have been aimed. It means "get on".
      if (this.queue.hurried.peek()) this.queue.skip();
      else this.queue.hurry();
      return;
    }
    const shown = this.step.peek();
    if (this.queue.playing.peek()) this.queue.skip();
    const [step, { source, onward }] = [this.step.peek(), this.draft.peek()];
    // A tap that skips the dice must not accept a number that has yet to be seen.
    if (this.route.peek() || (step === "occupy" && shown !== step)) return;
    if (territory) this.choose(territory);
    else if (source && !onward && step !== "occupy" && step !== "reinforce") this.pick(EMPTY);
  }

  private choose(territory: string): void {
    const [game, land, draft] = [this.game.peek(), this.land.peek(), this.draft.peek()];
    const outcome = tap(game, land, draft, territory);
    if (!this.me.peek()) this.remark.value = { text: describeTerritory(game, land, territory) };
    else if (this.mustWait()) return;
    else if (outcome === "illegal") this.object(objection(game, land, draft, territory));
    else {
      chime("tap");
      // The last dice and the last card have been seen, and would only hide the map.
      this.queue.beat.value = undefined;
      this.pick(outcome.draft);
      if (outcome.command) void this.send(outcome.command);
    }
  }

  /** Sends a move of the turn. Only one is ever on its way, so that none can be played twice. */
  async send(command: Sparse<Command>): Promise<Move | undefined> {
    if (this.queue.playing.peek()) return void this.queue.skip();
    if (this.mustWait()) return;
    this.pick(this.draft.peek());
    try {
      return await (command.fortify && this.live.legal?.end_attack
        ? this.feed.play({ end_attack: {} }, undefined, command)
        : this.feed.play(command));
    } catch (error) {
      if (this.step.peek() === "deploy") this.pick(EMPTY);
      if (this.following) this.object(refusalText(error));
      else toast(t("sending.refused", { why: refusalText(error) }), true);
    }
  }

  /** Says what became of a move that was on its way when the page was last closed. */
  private async tellFate(move: Promise<Move> | undefined): Promise<void> {
    try {
      toast(t((await move) ? "sending.played" : "sending.lost"), !move);
    } catch (error) {
      toast(t("sending.refused", { why: refusalText(error) }), true);
    }
  }

  /** A move on its way cannot be changed, so neither can what it was made from. */
  private mustWait(): boolean {
    const sending = this.sending.peek();
    if (sending) this.object(t("why.sending"));
    return sending;
  }

  private object(text: string): void {
    chime("refusal");
    this.remark.value = { text };
  }

  private onBeat(beat: Beat, seen: boolean): void {
    if (!beat.final) return;
    this.picked.value = afterMove(this.picked.peek(), beat.move);
    if (!seen && !beat.own) this.missed.value = true;
    this.voice.narrate(beat, seen);
  }
}
