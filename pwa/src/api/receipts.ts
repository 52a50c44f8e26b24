import { stored } from "../platform/storage";
import { randomHex } from "./random";
import type { Game } from "./types";

const MOST_RECEIPTS = 500;

/** What this browser was promised of a game's dice, and what it mixed in. */
export interface Receipt {
  commitment: string;
  entropy: string[];
  // A receipt from release 1 has none of the rest.
  /** It first saw the game after the start. */
  late?: boolean;
  /** It first saw the game in a lobby that could reopen. */
  provisional?: boolean;
  /** The game's entropy as this browser knew it when it last sent its own. */
  after?: string[];
  /** Its last entropy went with the start, so none can follow. */
  started?: boolean;
  /** How often it sent entropy and got no yes. A server could refuse until it likes the dice. */
  unanswered?: number;
}

const receipts = stored<(Receipt & { game: string })[]>("receipts", []);

/** A rematch's lobby that expires is opened again under the same code, with a new seed. */
export function mayReopen(game: Game): boolean {
  return game.phase === "PHASE_LOBBY" && !!game.origin_game_id && !game.from_position;
}

export function receipt(game: Game): Receipt | undefined {
  const kept = storedFor(game);
  const lapsed = kept?.provisional && !kept.started && kept.commitment !== game.seed_commitment;
  return lapsed ? undefined : kept;
}

/** The first commitment seen stands: one that changed later is what the check must catch. */
export function keepReceipt(game: Game): void {
  if (game.phase !== "PHASE_FINISHED" && !receipt(game)) amend(game, () => ({}));
}

/** Sends new entropy with a join or the start, and keeps the receipt for it. */
export async function withEntropy<Answer>(
  lobby: Game,
  purpose: "join" | "start",
  send: (entropy: string) => Promise<Answer>,
): Promise<Answer> {
  const own = randomHex();
  amend(lobby, ({ unanswered = 0 }) => ({ unanswered: unanswered + 1 }));
  const answer = await send(own);
  amend(lobby, ({ entropy, unanswered = 1 }) => ({
    entropy: [...entropy, own],
    after: lobby.entropy,
    started: purpose === "start" || hasStarted(answer),
    unanswered: unanswered - 1,
  }));
  return answer;
}

/** A table among strangers starts with the move that fills it. */
function hasStarted(answer: unknown): boolean {
  const phase = (answer as { game?: Game } | undefined)?.game?.phase;
  return !!phase && phase !== "PHASE_LOBBY";
}

function storedFor({ id }: Game): Receipt | undefined {
  return receipts.value.find((kept) => kept.game === id);
}

function amend(game: Game, change: (kept: Receipt) => Partial<Receipt>): void {
  const kept = receipt(game) ?? {
    commitment: game.seed_commitment,
    entropy: [],
    late: game.phase !== "PHASE_LOBBY",
    provisional: mayReopen(game),
    // A new seed must not give the server more tries.
    unanswered: storedFor(game)?.unanswered,
  };
  receipts.value = [
    { ...kept, ...change(kept), game: game.id },
    ...receipts.value.filter((other) => other.game !== game.id).slice(0, MOST_RECEIPTS - 1),
  ];
}
