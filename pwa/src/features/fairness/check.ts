import type { Sightings } from "../../api/feed/sightings";
import type { Receipt } from "../../api/receipts";
import type { Board, Game, GameEnded, Move } from "../../api/types";
import { advance, blank, type Picture } from "../../model/picture";
import { indexOf } from "../../model/territories";
import { commitmentOf } from "./derivation";
import { Faces, same } from "./faces";
import type { Fault, Flaw } from "./fault";
import {
  countRolls,
  lastSeen,
  type Rolls,
  sightingFlaw,
  termsFault,
  type Witness,
  witnessOf,
} from "./firsthand";
import { Ledger } from "./ledger";

export type Verdict = Fault | { kind: "fair"; dice: number; rolls: Rolls; witness: Witness };

/** What the server says of a finished game, and what this browser kept from before the end. */
export interface Evidence {
  game: Pick<Game, "seed" | "seed_commitment" | "entropy" | "owners" | "troops" | "winners">;
  board: Board;
  moves: readonly Move[];
  receipt?: Receipt;
  seen?: Sightings;
}

/** Dice and moves between two pauses, in which the page can draw and answer taps. */
const STEPS_AT_A_TIME = 1500;

/** Makes the checks that docs/dice.md lists, and names the first fault. */
export async function checkDice({ game, board, moves, receipt, seen }: Evidence): Promise<Verdict> {
  const { seed, seed_commitment: commitment, entropy } = game;
  if (!/^[0-9a-f]{64}$/.test(seed) || commitmentOf(seed) !== commitment) return { kind: "seed" };
  const broken = termsFault([commitment, ...entropy], receipt, seen);
  if (broken) return broken;

  const reading = new Reading(game, board);
  // A log that is wrong in itself is the graver fault: lost moves cannot explain it.
  let unlikeSeen: Fault | undefined;
  let pausedAt = 0;
  for (const [index, move] of moves.entries()) {
    const version = index + 1;
    const flaw = reading.follow(move, version);
    if (flaw) return { ...flaw, version };
    const unlike = seen && sightingFlaw(seen, move, reading.picture);
    unlikeSeen ??= unlike && { ...unlike, version };
    if (reading.faces.count + version - pausedAt > STEPS_AT_A_TIME) {
      pausedAt = reading.faces.count + version;
      await new Promise((resume) => setTimeout(resume));
    }
  }
  const fault = reading.close(moves.length) ?? unlikeSeen;
  if (fault) return fault;
  if (seen && lastSeen(seen) > moves.length) return { kind: "seen.gone", version: lastSeen(seen) };
  const [rolls, witness] = [countRolls(moves, seen), witnessOf(receipt, entropy)];
  return { kind: "fair", dice: reading.faces.count, rolls, witness };
}

/** One pass through a log, which holds it to the seed and to itself. */
class Reading {
  readonly faces: Faces;
  picture: Picture;

  private readonly ledger: Ledger;
  private readonly entropy: string[] = [];
  private readonly commitments: string[] = [];
  private started = false;
  private end?: GameEnded;

  constructor(
    private readonly game: Evidence["game"],
    private readonly board: Board,
  ) {
    this.faces = new Faces(game.seed, game.entropy);
    this.ledger = new Ledger(board);
    this.picture = blank(board);
  }

  follow(move: Move, version: number): Flaw | undefined {
    try {
      return move.version === version ? this.read(move) : { kind: "order" };
    } catch {
      // The server may send anything, and a check that throws would never give its verdict.
      return { kind: "unreadable" };
    }
  }

  /** Holds the finished game, as the server shows it, to the log that ended at `version`. */
  close(version: number): Fault | undefined {
    const { game, end } = this;
    if (!end) return { kind: "cutShort", version };
    if (!same(this.commitments, [game.seed_commitment])) return { kind: "seed" };
    if (!same(this.entropy, game.entropy)) return { kind: "entropy" };
    const unlike = this.ledger.compare(game) || String(end.winners) !== String(game.winners);
    return unlike ? { kind: "final", version } : undefined;
  }

  private read(move: Move): Flaw | undefined {
    // After a game under fog, a page of the log starts by listing the whole board as it stands.
    const alters = move.changes.some(({ territory, owner, troops }) => {
      const index = indexOf(this.board, territory);
      return owner !== this.picture.owners[index] || troops !== this.picture.troops[index];
    });
    if (this.end && (alters || move.events.some((event) => event.dice_rolled))) {
      return { kind: "order" };
    }
    if (move.changes.some(({ territory }) => indexOf(this.board, territory) < 0)) {
      return { kind: "unreadable" };
    }
    for (const event of move.events) {
      // Two events in one could each hide the other from this check or from the screen.
      if (Object.keys(event).length > 1) return { kind: "unreadable" };
      if (this.started && event.game_started) return { kind: "order" };
      if (this.started && event.entropy_added) return { kind: "lateEntropy" };
      if (event.entropy_added) this.entropy.push(event.entropy_added.entropy);
      if (event.game_created) this.commitments.push(event.game_created.seed_commitment);
      this.started ||= !!event.game_started;
      this.end ??= event.game_ended;
      const flaw = this.faces.follow(event) ?? this.ledger.follow(event);
      if (flaw) return flaw;
    }
    this.picture = advance(this.board, this.picture, move);
    return this.ledger.compare(this.picture);
  }
}
