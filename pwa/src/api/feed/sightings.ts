import { STORAGE_FORMAT } from "../../platform/storage";
import { mayReopen } from "../receipts";
import type { Game, Move } from "../types";

const PREFIX = `${STORAGE_FORMAT}.sightings.`;
const MOST_GAMES = 100;
const MOST_MOVES = 30_000;
const MOST_CHARACTERS = 1_000_000;
/** Older records make room each time that one has grown by this many characters. */
const GROWTH = 10_000;
/** Small enough that the product of two remainders is exact. */
const PRIME = 2 ** 26 - 5;
/** Stands for a thing that was shown in two ways, and so equals no fingerprint. */
const CONTRADICTED = -1;

/** Fingerprints, with a gap for whatever was not shown. */
export type Track = (number | null)[];

/** What the server showed this browser of a game before its end. Move n is at index n - 1. */
export interface Sightings {
  /** Never sent, so that the server cannot look for two moves with one fingerprint. */
  key: number;
  time: number;
  /** The commitment, and then each piece of entropy. */
  terms: Track;
  dice: Track;
  outcomes: Track;
  boards: Track;
  /** 1 for a move that came as it was made, and was not read from the log later. */
  live: Track;
  /** Under fog these stand for `dice` and `outcomes`, since a battle may show only one end. */
  attacks?: Track;
  defenses?: Track;
}

const TRACKS = ["terms", "dice", "outcomes", "boards", "live"] as const;

// What is fingerprinted is the same for all who see it, before the end and after it. Records outlive
// releases, so these lists must never change.

export function diceOf({ events = [] }: Move): unknown[] {
  return events.flatMap(({ opening_rolled: opening, dice_rolled: roll }) => {
    if (!roll) return opening ? [opening.seats, opening.dice] : [];
    return [roll.source, roll.target, roll.attack, roll.defense];
  });
}

export function outcomeOf({ events = [], changes = [] }: Move): unknown[] {
  const told = events.flatMap((event): unknown[] => {
    const { dice_rolled: roll, territory_conquered: won, game_ended: end } = event;
    if (roll) return [roll.attacker_losses, roll.defender_losses];
    if (won) return [won.source, won.target, won.troops];
    return end ? [end.winners] : [event.first_seat_chosen?.seat ?? []].flat();
  });
  return [...told, ...changes.map(({ territory, owner, troops }) => [territory, owner, troops])];
}

export const ENDS = ["attacks", "defenses"] as const;

/** The territory, dice and losses at one end of the move's battle. Nothing, if that is in the fog. */
export function endOf({ events = [] }: Move, end: (typeof ENDS)[number]): unknown[] {
  return events.flatMap(({ dice_rolled: roll }) => {
    if (!roll) return [];
    const facts =
      end === "attacks"
        ? [roll.source, roll.attack, roll.attacker_losses]
        : [roll.target, roll.defense, roll.defender_losses];
    return facts[0] ? facts : [];
  });
}

export function boardOf({ owners, troops }: Pick<Game, "owners" | "troops">): unknown[] {
  return [owners, troops];
}

/** A polynomial hash at a secret point. It is 0 only for no facts. */
export function fingerprint(key: number, facts: readonly unknown[]): number {
  if (facts.length === 0) return 0;
  const text = JSON.stringify(facts);
  let hash = 0;
  for (let i = 0; i < text.length; i++) hash = (hash * key + text.charCodeAt(i)) % PRIME;
  return hash + 1;
}

/** Each record that this page has used, and what storage held then: it may refuse a newer one. */
const inUse = new Map<string, { stored: string | null; record?: Sightings }>();

export function sightingsOf(gameId: string): Sightings | undefined {
  const stored = tolerant(() => localStorage.getItem(PREFIX + gameId)) ?? null;
  if (inUse.get(gameId)?.stored !== stored) inUse.set(gameId, { stored, record: parse(stored) });
  return inUse.get(gameId)?.record;
}

/** Notes a game and moves of it as they are shown. Nothing that was noted is ever replaced. */
export function keepSightings(game: Game, moves: readonly Move[], how: "live" | "read"): void {
  if (mayReopen(game)) return;
  const finished = game.phase === "PHASE_FINISHED";
  // The link to a rematch follows the end, so a whole log may lack it.
  const played = moves.filter(
    ({ events }) => !(events?.length === 1 && events[0]?.rematch_created),
  );
  if (finished && (how === "read" || played.length === 0)) return;
  const record = sightingsOf(game.id) ?? blank();
  const note = (track: Track, place: number, facts: unknown[]) => {
    if (!(place >= 1 && place <= MOST_MOVES)) return;
    const print = fingerprint(record.key, facts);
    track[place - 1] = (track[place - 1] ?? print) === print ? print : CONTRADICTED;
  };
  for (const [index, term] of [game.seed_commitment, ...(game.entropy ?? [])].entries()) {
    note(record.terms, index + 1, [term]);
  }
  // The fog shows each viewer another board, and the final log none of them.
  const fog = game.rules?.fog;
  if (!finished && !fog) note(record.boards, game.version, boardOf(game));
  for (const move of played) {
    if (!fog || move.events.some((event) => event.opening_rolled)) {
      note(record.dice, move.version, diceOf(move));
    }
    if (!fog) note(record.outcomes, move.version, outcomeOf(move));
    for (const end of fog ? ENDS : []) {
      const facts = endOf(move, end);
      record[end] ??= [];
      if (facts.length > 0) note(record[end], move.version, facts);
    }
    if (how === "live" && sawDice(record, move.version - 1)) record.live[move.version - 1] = 1;
  }
  save(game.id, record);
}

export function sawDice({ dice, attacks, defenses }: Sightings, index: number): boolean {
  return !!(dice[index] || attacks?.[index] || defenses?.[index]);
}

export function forgetSightings(): void {
  inUse.clear();
  for (const name of storedNames()) localStorage.removeItem(name);
}

function blank(): Sightings {
  const [random = 0] = crypto.getRandomValues(new Uint32Array(1));
  return { key: random % PRIME, time: 0, terms: [], dice: [], outcomes: [], boards: [], live: [] };
}

function parse(text: string | null): Sightings | undefined {
  const record = tolerant(() => JSON.parse(text ?? ""));
  const whole =
    Number.isInteger(record?.key) && TRACKS.every((name) => Array.isArray(record[name]));
  return whole ? record : undefined;
}

function save(gameId: string, record: Sightings): void {
  record.time = Date.now();
  const [name, text] = [PREFIX + gameId, JSON.stringify(record)];
  const used = { stored: inUse.get(gameId)?.stored ?? null, record };
  inUse.set(gameId, used);
  const size = (stored: string | null) => Math.ceil((stored?.length ?? 0) / GROWTH);
  tolerant(() => {
    if (size(text) > size(used.stored)) makeRoom(name, size(text) * GROWTH);
    localStorage.setItem(name, text);
    used.stored = text;
  });
}

/** Drops the other records that are beyond the limits, the longest unused first. */
function makeRoom(own: string, characters: number): void {
  const others = storedNames()
    .filter((name) => name !== own)
    .map((name) => {
      const text = localStorage.getItem(name) ?? "";
      return { name, length: text.length, time: parse(text)?.time ?? 0 };
    })
    .sort((a, b) => b.time - a.time);
  let room = MOST_CHARACTERS - characters;
  for (const [index, { name, length }] of others.entries()) {
    room -= length;
    if (room < 0 || index + 1 >= MOST_GAMES) localStorage.removeItem(name);
  }
}

function storedNames(): string[] {
  return tolerant(() => Object.keys(localStorage).filter((name) => name.startsWith(PREFIX))) ?? [];
}

/** Storage may be full, forbidden or damaged. A record then holds for this page only. */
function tolerant<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
