import { batch, computed, effect, signal, untracked } from "@preact/signals";
import type { Feed } from "../../api/feed/feed";
import { mySeats } from "../../api/identity";
import { covered } from "../../api/secrets";
import type { Board, Command, Game, Move, Sparse } from "../../api/types";
import { attempt } from "../../design/toast";
import { describeGains } from "../../features/narration/moments";
import { describeMove } from "../../features/narration/moves";
import { describeTerritory } from "../../features/narration/words";
import { type Beat, beatsOf, coveredBeat } from "../../features/playback/beats";
import { isPressed } from "../../features/playback/pressed";
import { Queue } from "../../features/playback/queue";
import { refusalText } from "../../i18n/refusals";
import { dueSeat, handoverOf } from "../../model/handover";
import { Land } from "../../model/land";
import type { Picture } from "../../model/picture";
import { chime } from "../../platform/sound";
import { pace, SPEEDS } from "./preferences";
import { t } from "./text";
import { turnOf, withAttackEnded } from "./turn/endAttack";
import { afterMove, type Draft, EMPTY, stepOf, stillLegal, tap } from "./turn/interaction";
import { objection } from "./turn/objection";

const MOST_SPOKEN = 20;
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

export type PanelName = "goal" | "cards" | "log" | "chat" | "territories" | "seats" | "menu";

/** A look out of turn. It lasts while the panel and the occasion stay the same. */
interface Peek {
  seat: number;
  panel?: PanelName;
  occasion: string;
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
  readonly land = computed(() => new Land(this.board, this.picture.value));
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
  readonly sending = computed(() => this.unanswered.value !== undefined);
  /** The route that is being run, from its source. */
  readonly route = signal<readonly string[] | undefined>(undefined);
  /** A finger is drawing on the map, which must keep still under it. */
  readonly tracing = signal(false);
  /** Somebody has taken a passed-round phone out of turn, to look at one panel. */
  readonly peeking = computed(() => {
    const peek = this.peek.value;
    return !!peek && peek.panel === this.panel.value && peek.occasion === this.occasion.value;
  });
  readonly handover = computed(() => {
    const { viewer_seat, round } = this.live;
    const holder = this.feed.holder.value;
    const ownTurnPlaying =
      this.queue.playing.value && round > 0 && this.picture.value.turn_seat === viewer_seat;
    if (viewer_seat && ownTurnPlaying) return undefined;
    return this.peeking.value && holder
      ? undefined
      : handoverOf(this.live, mySeats(this.live), holder);
  });
  /** The seat whose secrets may be shown: none for a spectator, or while the phone changes hands. */
  readonly me = computed(() => {
    const { seats, viewer_seat } = this.game.value;
    const passing = this.handover.value && "cover" in this.handover.value;
    return passing || viewer_seat !== this.live.viewer_seat ? undefined : seats[viewer_seat - 1];
  });
  readonly panel = signal<PanelName | undefined>(undefined);
  /** A short answer to the last tap. A new object each time, so that the same words show again. */
  readonly remark = signal<{ text: string } | undefined>(undefined);
  /** The territory that the keyboard is on. */
  readonly cursor = signal<string | undefined>(undefined);
  /** Moves went by unseen since the player last did anything. */
  readonly missed = signal(true);
  /** The seats whose players have seen what the game is about. */
  readonly briefed = signal<readonly number[]>([]);
  /** How far down the map a note reaches, in pixels. */
  readonly noteDepth = signal(0);
  /** The latest sentences, for screen readers. */
  readonly spoken = signal<readonly { key: number; text: string }[]>([]);
  private sentences = 0;
  private readonly peek = signal<Peek | undefined>(undefined);
  /** Changes whenever the game wants something else of this device's seats. */
  private readonly occasion = computed(() => {
    const { waiting_for, phase } = this.live;
    const seats = mySeats(this.live).map(({ number, resigned, eliminated }) => [
      waiting_for.includes(number),
      resigned || eliminated,
    ]);
    return [phase === "PHASE_FINISHED", seats].join();
  });
  private readonly picked = signal(EMPTY);
  /** The turn whose attack the player has ended, though the server may not have been told. */
  private readonly attackEnded = signal("");
  private readonly unanswered = signal<Sparse<Command> | undefined>(undefined);

  constructor(
    readonly feed: Feed,
    readonly board: Board,
    game: Game,
  ) {
    this.game = signal(game);
  }

  /** The game as the server has it, whatever the queue is showing. */
  get live(): Game {
    return this.feed.game.value ?? this.game.value;
  }

  /** Follows the feed until the returned function is called. */
  follow(): () => void {
    const unsubscribe = this.feed.onMoves((moves) => {
      // The stream may tell of the move long before the call that made it is answered.
      const { viewer_seat } = this.game.peek();
      if (moves.some(({ seat }) => seat === viewer_seat)) this.unanswered.value = undefined;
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
    const stopCovering = effect(() => {
      if (!this.peeking.value) this.peek.value = undefined;
      const handover = this.handover.value;
      if (!handover) return;
      const seat = "view" in handover ? handover.view : 0;
      // A spectator's view may be on show only because a player's has yet to arrive.
      const arriving = !this.live.viewer_seat && (seat === 0 || this.peeking.value);
      if (!arriving) untracked(() => void attempt(() => this.feed.viewAs(seat)));
    });
    return () => {
      unsubscribe();
      stopShowing();
      stopCovering();
      this.queue.stop();
    };
  }

  /** That seat's player has the phone: for its turn, or else while this panel stays open. */
  handTo(seat: number): Promise<void> {
    const due = dueSeat(this.live, mySeats(this.live))?.number === seat;
    return batch(() => {
      const peek = { seat, panel: this.panel.peek(), occasion: this.occasion.peek() };
      this.peek.value = due ? undefined : peek;
      return this.feed.handTo(seat);
    });
  }

  /** Drops all that came from the view of the seat that had the device. */
  private forgetView(seat: number): void {
    const shown = this.game.peek();
    this.game.value = covered(shown);
    this.queue.rewrite(coveredBeat);
    if (this.peek.peek()?.seat === seat) this.peek.value = undefined;
    this.remark.value = undefined;
    this.cursor.value = undefined;
    // An attacker gets the phone back from the defender, and goes on where it was.
    if (shown.round === 0 || this.live.phase === "PHASE_REINFORCE") this.picked.value = EMPTY;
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
    batch(() => {
      this.picked.value = draft;
      this.remark.value = undefined;
      this.dismissNote();
    });
  }

  endAttack(ended: boolean): void {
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
    else if (this.sending.peek()) this.object(t("why.sending"));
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
    if (this.sending.peek()) return void this.object(t("why.sending"));
    batch(() => {
      this.pick(this.draft.peek());
      this.unanswered.value = command;
    });
    try {
      if (command.fortify && this.live.legal?.end_attack) await this.feed.play({ end_attack: {} });
      return await this.feed.play(command);
    } catch (error) {
      if (this.step.peek() === "deploy") this.pick(EMPTY);
      this.object(refusalText(error));
    } finally {
      if (this.unanswered.peek() === command) this.unanswered.value = undefined;
    }
  }

  private object(text: string): void {
    chime("refusal");
    this.remark.value = { text };
  }

  private onBeat({ move, before, moments, own, final }: Beat, seen: boolean): void {
    if (!final) return;
    this.picked.value = afterMove(this.picked.peek(), move);
    if (!seen && !own) this.missed.value = true;
    const events = move.events.filter((event) => NEWS.some((kind) => event[kind]));
    // Nothing is left lying over the ending.
    if (move.events.some((event) => event.game_ended)) this.remark.value = undefined;
    else if (events.length > 0 && !own)
      this.remark.value = { text: describeMove({ ...move, events }, before).join(" ") };
    if (!seen && !own) return;
    const text = [...describeMove(move, before), ...describeGains(moments, before.seats)].join(" ");
    if (!text) return;
    this.spoken.value = [
      ...this.spoken.peek().slice(-MOST_SPOKEN),
      { key: this.sentences++, text },
    ];
  }
}
