import { computed, signal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import { call } from "../../api/call";
import { connection } from "../../api/connection";
import { seenGames } from "../../api/feed/copies";
import { player } from "../../api/identity";
import { refused } from "../../api/refusal";
import { Stream } from "../../api/stream";
import type { GameSummary, WatchGamesResponse } from "../../api/types";
import { toastError } from "../../design/toast";
import { groupGames } from "./grouping";

const PAGE_SIZE = 20;

/** The player's games, live, with those that this browser has a copy of. */
export class MyGames {
  private readonly listed = signal<Record<string, GameSummary>>({});
  readonly nextPage = signal("");

  readonly groups = computed(() => {
    const seen = seenGames.value;
    const games = Object.fromEntries(seen.map((game) => [game.id, game]));
    // Offline, only a game with a copy would open.
    const listed = Object.values(this.listed.value).filter(
      (game) => connection.value !== "offline" || game.id in games,
    );
    for (const game of listed) games[game.id] = game;
    return groupGames(Object.values(games), player.value?.id);
  });

  /** There are games, or will be in a moment: known at once, so that the page does not jump. */
  readonly expected = computed(() => !!player.value || seenGames.value.length > 0);

  watch(): () => void {
    const stream = new Stream<WatchGamesResponse>({
      // The stream does not tell of a game that ended while it was closed; the list does.
      url: () => {
        this.loadPage("").catch((error: unknown) => {
          // Learning of a sign-out closes the stream, perhaps before it can tell of it.
          if (refused(error, "TOKEN_INVALID")) toastError(error);
        });
        return "/v1/games/stream";
      },
      onMessage: ({ games }) => this.merge(games),
      onRefusal: toastError,
    });
    return () => stream.close();
  }

  async loadPage(token: string): Promise<void> {
    const page = await call(
      "ListGames",
      { page_size: PAGE_SIZE, page_token: token },
      { retries: 0 },
    );
    this.merge(page.games);
    this.nextPage.value = page.next_page_token;
  }

  private merge(games: readonly GameSummary[]): void {
    const listed = { ...this.listed.peek() };
    for (const game of games) {
      if (game.version >= (listed[game.id]?.version ?? 0)) listed[game.id] = game;
    }
    this.listed.value = listed;
  }
}

export function useMyGames(): MyGames {
  const id = player.value?.id;
  const games = useMemo(() => new MyGames(), [id]);
  useEffect(() => (id ? games.watch() : undefined), [games]);
  return games;
}
