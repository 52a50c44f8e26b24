/** The drawings that this browser keeps for offline use. The service worker writes here too. */
import { createStore, delMany, get, keys, set, type UseStore } from "idb-keyval";
import type { Drawing } from "../types";

/** The server's default, and the only board that a game stored by release 1 can have. */
export const DEFAULT_BOARD = "world";
/** More than there are stored games, so that none of those loses its drawing. */
const MOST_KEPT = 50;
/** The key of the list of ids, the last used first. No id has a space. */
const RECENT = "recent ids";

let opened: UseStore | undefined;

// A database of its own, since a tab of release 1 would block an upgrade of the one for games.
function store(): UseStore {
  opened ??= createStore("kamchatka.1.drawings", "drawings");
  return opened;
}

export async function readKept(boardId: string): Promise<Drawing | undefined> {
  try {
    return await get<Drawing>(boardId, store());
  } catch {
    return undefined;
  }
}

/** Stores the drawing, and drops those that have gone unused for longest. */
export async function keep(boardId: string, drawing: Drawing): Promise<void> {
  try {
    await set(boardId, drawing, store());
    const earlier = (await get<string[]>(RECENT, store())) ?? [];
    await keepOnly([...new Set([boardId, ...earlier])].slice(0, MOST_KEPT));
  } catch {
    // Storage is full or forbidden: the drawing is fetched again next time.
  }
}

/** The default board always stays. */
export async function keepOnly(recent: string[]): Promise<void> {
  await set(RECENT, recent, store());
  const spared = [RECENT, DEFAULT_BOARD, ...recent];
  const doomed = (await keys<string>(store())).filter((key) => !spared.includes(key));
  await delMany(doomed, store());
}
