import { signal } from "@preact/signals";
import { stored } from "../../platform/storage";
import { call } from "../call";
import { credentials } from "../credentials";
import { randomHex } from "../random";
import type * as v1 from "../types";

/** These mean the same whatever has been played meanwhile. */
const TIMELESS = ["resign", "set_defense", "step_away", "come_back", "auto_setup", "vote_end"];
const SECRET = ["choose_capital", "trade"];
const MOST_KEPT = 20;

type Command = v1.Sparse<v1.Command>;

/** A move from the tap to the server's answer. */
export interface Sending {
  game_id: string;
  request_id: string;
  seat?: number;
  expected_version?: number;
  command: Command;
  /** Sent once `command` has been played, as part of the same tap. */
  next?: Command;
}

/** What outlives the page. It lacks the command if that must not be stored, or not be sent later. */
const kept = stored<(Pick<Sending, "game_id" | "request_id"> & Partial<Sending>)[]>("outbox", []);
/** The calls that this page has open, also for screens that have been left. */
const open = new Map<string, { sending: Sending; answer: Promise<v1.PlayResponse> }>();

interface Table {
  id: string;
  shared(): boolean;
  /** Resolves once the game shows the move. */
  take(move: v1.Move, game: v1.Game): Promise<void>;
}

/** One game's moves on their way. Each is sent until it is answered, under one request id. */
export class Outbox {
  /** Those that neither an answer nor the stream has told of. */
  readonly waiting = signal<readonly Sending[]>([]);

  constructor(private readonly table: Table) {}

  send(command: Command, seat?: number, version?: number, next?: Command): Promise<v1.Move> {
    const expected_version = isAmong(TIMELESS, command) ? undefined : version;
    const game_id = this.table.id;
    return this.deliver({
      game_id,
      request_id: randomHex(),
      seat,
      expected_version,
      command,
      next,
    });
  }

  /** Sends again what an earlier page left unanswered. Undefined stands for one that was not kept. */
  resume(): (Promise<v1.Move> | undefined)[] {
    return kept
      .peek()
      .filter(({ game_id }) => game_id === this.table.id)
      .flatMap(({ command, ...rest }) => {
        const running = open.get(rest.request_id);
        if (!running) return [command ? this.deliver({ ...rest, command }) : forget(rest)];
        // The screen that sent it goes on with it, and tells of a refusal.
        const done = () => this.drop(running.sending);
        this.waiting.value = [...this.waiting.peek(), running.sending];
        running.answer.then(done, done);
        return [];
      });
  }

  /** The stream may tell of a move long before the call that made it is answered. */
  notice(moves: readonly v1.Move[]): void {
    for (const sending of this.waiting.peek()) {
      const isIt = ({ seat, command }: v1.Move) =>
        seat === sending.seat && isAmong(Object.keys(sending.command), command ?? {});
      if (!sending.next && moves.some(isIt)) this.drop(sending);
    }
  }

  private async deliver(sending: Sending): Promise<v1.Move> {
    const { next, ...request } = sending;
    const { game_id, request_id, command } = request;
    const sender = credentials.peek()?.player.id;
    // A resignation must not be played days later, and a passed-round phone stores no secrets.
    const withheld =
      isAmong(TIMELESS, command) || (this.table.shared() && isAmong(SECRET, command));
    kept.value = [
      ...kept.peek().filter((other) => other.request_id !== request_id),
      withheld ? { game_id, request_id } : sending,
    ].slice(-MOST_KEPT);
    this.waiting.value = [...this.waiting.peek(), sending];
    const answer = call("Play", request, { retries: Infinity });
    open.set(request_id, { sending, answer });
    try {
      const { move, game } = await answer;
      // It has been played, even if the screen is closed before it has caught up.
      await this.table.take(move, game).catch(() => undefined);
      const goesOn = next && sender === credentials.peek()?.player.id;
      // Not awaited here, so that this one is dropped as soon as the next is waiting.
      return goesOn ? this.send(next, request.seat, move.version) : move;
    } finally {
      open.delete(request_id);
      forget(sending);
      this.drop(sending);
    }
  }

  private drop(sending: Sending): void {
    this.waiting.value = this.waiting.peek().filter((other) => other !== sending);
  }
}

function forget({ request_id }: Pick<Sending, "request_id">): undefined {
  const others = kept.peek().filter((other) => other.request_id !== request_id);
  if (others.length < kept.peek().length) kept.value = others;
}

function isAmong(kinds: readonly string[], command: object): boolean {
  return kinds.some((kind) => kind in command);
}
