import { batch, computed, signal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import { call } from "../../../api/call";
import { connection } from "../../../api/connection";
import { seenGames } from "../../../api/feed/copies";
import { player } from "../../../api/identity";
import { refused } from "../../../api/refusal";
import { Stream } from "../../../api/stream";
import type { GameSummary, WatchGamesResponse } from "../../../api/types";
import { toastError } from "../../../design/toast";
import { groupGames } from "./grouping";
import { withGuessedWaits } from "./waits";

const PAGE_SIZE = 20;

/** A stored summary carries the mark, so that a hidden game stays hidden without a connection. */
type Seen = GameSummary & { hidden?: boolean };

/** The player's games, live, with those that this browser has a copy of. */
export class MyGames {
  private readonly listed = signal<Record<string, GameSummary>>({});
  private readonly hiddenIds = signal<ReadonlySet<string>>(new Set());
  /** The stream has named every unfinished game, so no stored summary need be believed. */
  private readonly heard = signal(false);
  readonly nextPage = signal("");
  readonly nextHiddenPage = signal("");
  /** A server of release 1 cannot. */
  readonly canHide = signal(false);
  /** The game last hidden here. Its row stays in place, with the focus, so that it can be undone. */
  readonly undoable = signal<string | undefined>(undefined);

  readonly groups = computed(() => {
    const offline = connection.value === "offline";
    const games: Record<string, GameSummary> = {};
    for (const game of seenGames.value as Seen[]) {
      if (game.hidden) continue;
      games[game.id] = this.heard.value ? { ...game, waits: [] } : withGuessedWaits(game);
    }
    for (const game of Object.values(this.listed.value)) {
      // Offline, only a game with a copy would open.
      if (!offline || game.id in games) games[game.id] = game;
    }
    const shown = Object.values(games).filter(({ id }) => !this.listedAsHidden(id));
    return groupGames(shown, player.value?.id);
  });

  readonly hidden = computed(() =>
    Object.values(this.listed.value).filter(({ id }) => this.listedAsHidden(id)),
  );

  isHidden(id: string): boolean {
    return this.hiddenIds.value.has(id);
  }

  watch(): () => void {
    const stream = new Stream<WatchGamesResponse>({
      // The stream does not tell of a game that ended while it was closed; the list does.
      url: () => {
        this.loadPage("").catch((error: unknown) => {
          // Learning of a sign-out closes the stream, perhaps before it can tell of it.
          if (refused(error, "TOKEN_INVALID")) toastError(error);
        });
        this.loadHidden("").catch(() => undefined);
        return "/v1/games/stream";
      },
      onMessage: ({ games, hidden_game_ids = [] }) =>
        batch(() => {
          this.merge(games, false);
          this.mark(hidden_game_ids, true);
          this.heard.value = true;
        }),
      onRefusal: toastError,
    });
    return () => stream.close();
  }

  async loadPage(token: string): Promise<void> {
    const page = await listGames(token);
    this.merge(page.games, false);
    this.nextPage.value = page.next_page_token;
  }

  async loadHidden(token: string): Promise<void> {
    const page = await listGames(token, true);
    batch(() => {
      this.merge(page.games, true);
      this.nextHiddenPage.value = page.next_page_token;
      this.canHide.value = true;
    });
  }

  /** Hides the game, or shows it again. */
  async toggle(game: GameSummary): Promise<void> {
    const { id } = game;
    const undo = this.isHidden(id);
    if (!undo) this.undoable.value = id;
    // It may be known only from a stored copy, which is about to be marked.
    this.merge([game], undo);
    await call("HideGame", { game_id: id, undo }, { retries: 2 });
    this.mark([id], !undo);
  }

  private listedAsHidden(id: string): boolean {
    return this.isHidden(id) && this.undoable.value !== id;
  }

  private merge(games: readonly GameSummary[], hidden: boolean): void {
    const listed = { ...this.listed.peek() };
    for (const game of games) {
      if (game.version < (listed[game.id]?.version ?? 0)) continue;
      listed[game.id] = game.waits ? game : withGuessedWaits(game);
    }
    batch(() => {
      this.listed.value = listed;
      this.mark(
        games.map(({ id }) => id),
        hidden,
      );
    });
  }

  private mark(ids: readonly string[], hidden: boolean): void {
    const others = [...this.hiddenIds.peek()].filter((id) => !ids.includes(id));
    this.hiddenIds.value = new Set(hidden ? [...others, ...ids] : others);
    const seen: Seen[] = seenGames.peek();
    const changes = (game: Seen) => ids.includes(game.id) && !!game.hidden !== hidden;
    if (!seen.some(changes)) return;
    seenGames.value = seen.map((game) => (changes(game) ? { ...game, hidden } : game));
  }
}

function listGames(page_token: string, hidden?: true) {
  return call("ListGames", { page_size: PAGE_SIZE, page_token, hidden }, { retries: 0 });
}

export function useMyGames(): MyGames {
  const id = player.value?.id;
  const games = useMemo(() => new MyGames(), [id]);
  useEffect(() => (id ? games.watch() : undefined), [games]);
  return games;
}
