/** What home keeps between visits: the last list that it saw, and news of games that left it. */
import { seenGames, tidyCopies } from "../../../api/feed/copies";
import type { GameSummary } from "../../../api/types";
import { stored } from "../../../platform/storage";
import type { Loss } from "./losses";
import { withGuessedWaits } from "./waits";

const MOST_REMEMBERED = 60;

/** A copy's summary carries the mark, so that a hidden game stays hidden without a connection. */
type Seen = GameSummary & { hidden?: boolean };

const lastList = stored<GameSummary[]>("list", []);
/** When the server last vouched for that list. */
export const listTime = stored("listTime", "");
export const losses = stored<Loss[]>("losses", []);

export const isOver = (game: GameSummary) => game.phase === "PHASE_FINISHED";

/** The newest that is known of each game, from the last list and from the stored copies. */
export function rememberedGames(): Map<string, GameSummary> {
  const games = new Map(lastList.value.map((game) => [game.id, game]));
  for (const copy of seenGames.value as Seen[]) {
    if (copy.hidden) games.delete(copy.id);
    else if (copy.version > (games.get(copy.id)?.version ?? 0)) {
      games.set(copy.id, withGuessedWaits(copy));
    }
  }
  return games;
}

export function remember(games: readonly GameSummary[]): void {
  if (!games.length) return;
  const others = lastList.peek().filter(({ id }) => !games.some((game) => game.id === id));
  const all = [...games, ...others];
  const [running, over] = [all.filter((game) => !isOver(game)), all.filter(isOver)];
  lastList.value = [...running, ...over].slice(0, MOST_REMEMBERED);
}

export function markHidden(ids: readonly string[], hidden: boolean): void {
  if (hidden) unlist(ids);
  const seen: Seen[] = seenGames.peek();
  const changes = (game: Seen) => ids.includes(game.id) && !!game.hidden !== hidden;
  if (!seen.some(changes)) return;
  seenGames.value = seen.map((game) => (changes(game) ? { ...game, hidden } : game));
}

export function forget(id: string): void {
  unlist([id]);
  if (!seenGames.peek().some((game) => game.id === id)) return;
  seenGames.value = seenGames.peek().filter((game) => game.id !== id);
  tidyCopies().catch(() => undefined);
}

function unlist(ids: readonly string[]): void {
  const kept = lastList.peek().filter(({ id }) => !ids.includes(id));
  if (kept.length < lastList.peek().length) lastList.value = kept;
}
