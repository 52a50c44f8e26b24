import { createStore, delMany, get, getMany, keys, setMany, type UseStore } from "idb-keyval";
import { STORAGE_FORMAT, stored } from "../../platform/storage";
import { credentials } from "../credentials";
import { covered, coverFor, isShared, seatsSeenBy } from "../secrets";
import type { Board, ChatMessage, Game, GameSummary, Move } from "../types";
import { isWhisper } from "./whispers";

const MOST_COPIES = 40;
/** Moves are kept in pages, so that saving a long game writes only its end. */
const PAGE = 250;

/** A game as this browser last saw it. */
export interface Copy {
  game: Game;
  board: Board;
  chat: ChatMessage[];
  moves: readonly Move[];
  /** The moves were read after the end, and so hold every secret. */
  revealed: boolean;
  /** The player whose secrets it shows; empty for a spectator. */
  viewer: string;
  /** How often a player had been erased from the game. Release 1 did not store it. */
  revision?: number;
}

type Head = Omit<Copy, "moves"> & { moveCount: number };

/** The games that open without a connection, the last seen first. */
export const seenGames = stored<GameSummary[]>("seen", []);

let opened: UseStore | undefined;

function store(): UseStore {
  opened ??= createStore(STORAGE_FORMAT, "games");
  return opened;
}

function pageKeys(id: string, moveCount: number): string[] {
  return Array.from({ length: Math.ceil(moveCount / PAGE) }, (_, page) => `${id}/${page}`);
}

/** Whether the copy was made for this browser's player, or for a spectator. */
function isOurs({ viewer }: Pick<Copy, "viewer">): boolean {
  return !viewer || viewer === credentials.peek()?.player.id;
}

/** Whoever opens a passed-round phone next may be another person. */
function withoutSecrets(copy: Copy): Copy {
  if (!isShared(copy.game, copy.viewer)) return copy;
  const chat = copy.chat.filter((message) => !isWhisper(message));
  const moves = copy.revealed ? copy.moves : copy.moves.map(coverFor(copy.game));
  return { ...copy, game: covered(copy.game), chat, moves };
}

export async function readCopy(id: string): Promise<Copy | undefined> {
  if (!seenGames.peek().some((seen) => seen.id === id)) return undefined;
  try {
    const head = await get<Head>(id, store());
    if (!head || !isOurs(head)) return undefined;
    const pages = await getMany<Move[]>(pageKeys(id, head.moveCount), store());
    const moves = pages.flatMap((page) => page ?? []).slice(0, head.moveCount);
    return moves.length === head.moveCount && moves.every((move, i) => move.version === i + 1)
      ? withoutSecrets({ ...head, moves })
      : undefined;
  } catch {
    return undefined;
  }
}

/** Writes the copy, all but the first `unchanged` moves. False if the browser would not have it. */
export async function writeCopy(copy: Copy, unchanged: number): Promise<boolean> {
  const { id } = copy.game;
  try {
    if (!isOurs(copy)) return false;
    const kept = withoutSecrets(copy);
    await put(kept, unchanged);
    if (!isOurs(copy)) return false;
    const seen = [
      summarize(kept.game, kept.moves),
      ...seenGames.peek().filter((game) => game.id !== id),
    ];
    seenGames.value = seen.slice(0, MOST_COPIES);
    await delMany(seen.slice(MOST_COPIES).flatMap(keysOf), store());
    return true;
  } catch {
    return false;
  }
}

function put({ moves, ...rest }: Copy, unchanged: number): Promise<void> {
  const { id } = rest.game;
  const head: Head = { ...rest, moveCount: moves.length };
  const pages = pageKeys(id, moves.length)
    .map((key, page): [string, Move[]] => [key, moves.slice(page * PAGE, (page + 1) * PAGE)])
    .slice(Math.floor(unchanged / PAGE));
  return setMany([[id, head], ...pages], store());
}

/** Deletes the copies of former players, and covers those that release 1 stored with secrets. */
export async function tidyCopies(): Promise<void> {
  const all = await keys<string>(store());
  for (const { id } of seenGames.peek()) {
    const copy = await readCopy(id);
    if (!copy) seenGames.value = seenGames.peek().filter((game) => game.id !== id);
    else if (isShared(copy.game, copy.viewer)) await put(copy, 0);
  }
  const kept = new Set(seenGames.peek().flatMap(keysOf));
  await delMany(
    all.filter((key) => !kept.has(key)),
    store(),
  );
}

function keysOf(game: GameSummary): string[] {
  return [game.id, ...pageKeys(game.id, game.version)];
}

export function summarize(game: Game, moves: readonly Move[]): GameSummary {
  const { id, version, phase, round, waiting_for, winners, paused, imported } = game;
  return {
    ...{ id, version, phase, round, waiting_for, winners, paused, imported },
    mode: game.rules?.mode ?? "MODE_CLASSIC",
    seats: seatsSeenBy(game, 0),
    deadline: game.deadline,
    update_time: moves.at(-1)?.time,
    host_player_id: game.host_player_id,
    waits: [],
    timed_offers: [],
    listed: game.listed,
    rated: game.rated,
    invited_player_ids: game.invited_player_ids,
    board_id: game.rules?.board_id ?? "",
  };
}
