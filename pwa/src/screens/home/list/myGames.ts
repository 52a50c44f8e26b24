import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import { call } from "../../../api/call";
import { connection } from "../../../api/connection";
import { seenGames, summarize } from "../../../api/feed/copies";
import { player } from "../../../api/identity";
import { refused } from "../../../api/refusal";
import { Stream } from "../../../api/stream";
import type { Game, GameSummary, WatchGamesResponse } from "../../../api/types";
import { toastError } from "../../../design/toast";
import { callOffFailed } from "../../../features/quickGame/callOffFailed";
import { failedStarts } from "../../../features/quickGame/quickGame";
import { isCalledOff } from "../../../model/calledOff";
import { groupGames } from "./grouping";
import { involves, lossOf } from "./losses";
import { forget, isOver, listTime, losses, markHidden, remember, rememberedGames } from "./memory";
import { withGuessedWaits } from "./waits";

const PAGE_SIZE = 20;

/** The player's games as the server has them. What is remembered stands in only without it. */
export class MyGames {
  private readonly listed = signal<Record<string, GameSummary>>({});
  private readonly hiddenIds = signal<ReadonlySet<string>>(new Set());
  /** The server has answered on this visit. */
  readonly heard = signal(false);
  /** The list is the last one seen, and may no longer be true. */
  readonly old = computed(
    () => connection.value === "offline" || (connection.value === "slow" && !this.heard.value),
  );
  readonly nextPage = signal("");
  readonly nextHiddenPage = signal("");
  /** A server of release 1 cannot. */
  readonly canHide = signal(false);
  /** The game last hidden here. Its row stays in place, with the focus, so that it can be undone. */
  readonly undoable = signal<string | undefined>(undefined);

  constructor(private readonly playerId = "") {}

  readonly groups = computed(() => {
    const games: Record<string, GameSummary> = {};
    const copied = new Set(seenGames.value.map(({ id }) => id));
    for (const [id, game] of rememberedGames()) {
      // A game that is over cannot have changed.
      if (this.old.value || (isOver(game) && copied.has(id))) games[id] = game;
    }
    Object.assign(games, this.listed.value);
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
    if (!this.playerId) {
      this.checkUnnamed([]);
      return () => undefined;
    }
    let opening = true;
    const stream = new Stream<WatchGamesResponse>({
      // The stream does not tell of a game that ended while it was closed; the list does.
      url: () => {
        opening = true;
        this.loadPage("").catch(() => undefined);
        this.loadHidden("").catch(() => undefined);
        return "/v1/games/stream";
      },
      onMessage: ({ games, hidden_game_ids = [], time = "" }) =>
        batch(() => {
          this.merge(games, false);
          this.mark(hidden_game_ids, true);
          this.heard.value = true;
          listTime.value = time;
          if (opening) this.checkUnnamed([...games.map(({ id }) => id), ...hidden_game_ids]);
          opening = false;
        }),
      // The shell tells of a sign-out.
      onRefusal: (refusal) => refusal.reason === "TOKEN_INVALID" || toastError(refusal),
    });
    const stopCallingOff = effect(() => {
      if (failedStarts.value.length && !this.old.value) void untracked(callOffFailed);
    });
    return () => {
      stream.close();
      stopCallingOff();
    };
  }

  async loadPage(token: string): Promise<void> {
    const page = await listGames(token);
    this.merge(page.games, false);
    this.nextPage.value = page.next_page_token;
    this.heard.value = true;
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

  /** A stream opens with every unfinished game, so any other has ended, gone, or is only watched. */
  private checkUnnamed(named: readonly string[]): void {
    for (const game of rememberedGames().values()) {
      if (!isOver(game) && !named.includes(game.id)) void this.check(game);
    }
  }

  /** Asks what has become of a game. Without an answer, the next connection asks again. */
  private async check(was: GameSummary): Promise<void> {
    const { id } = was;
    let now: Game | undefined;
    try {
      now = (await call("GetGame", { game_id: id }, { retries: 1 })).game;
    } catch (error) {
      if (!refused(error, "GAME_NOT_FOUND")) return;
    }
    if ((player.peek()?.id ?? "") !== this.playerId) return;
    const mine = (game: Game | GameSummary) => !!this.playerId && involves(game, this.playerId);
    const removed = now?.removed?.some((guest) => guest.player_id === this.playerId);
    if (now && !removed && !isCalledOff(now) && (mine(now) || !mine(was))) {
      if (now.version <= (this.listed.peek()[id]?.version ?? 0)) return;
      const update_time = now.version === was.version ? was.update_time : undefined;
      return this.list([withGuessedWaits({ ...summarize(now, []), update_time })], false);
    }
    const loss = mine(was) && lossOf(was, now, this.playerId);
    batch(() => {
      if (loss) losses.value = [loss, ...losses.peek().filter((other) => other.id !== id)];
      const { [id]: _, ...others } = this.listed.peek();
      this.listed.value = others;
      forget(id);
    });
  }

  /** Takes in what the server lists. It tells of a game once more as that leaves the list. */
  private merge(games: readonly GameSummary[], hidden: boolean): void {
    const known = rememberedGames();
    const staying: GameSummary[] = [];
    for (const game of games) {
      const was = known.get(game.id);
      const calledOff = isOver(game) && !game.winners.length;
      const left = !game.imported && (calledOff || !involves(game, this.playerId));
      if (left && was && !isOver(was)) void this.check(was);
      else if (!left || (isOver(game) && !calledOff)) staying.push(game);
    }
    const back = ({ id }: { id: string }) => staying.some((game) => game.id === id);
    if (losses.peek().some(back)) losses.value = losses.peek().filter((loss) => !back(loss));
    this.list(staying, hidden);
  }

  private list(games: readonly GameSummary[], hidden: boolean): void {
    const listed = { ...this.listed.peek() };
    const newer = games
      .filter((game) => game.version >= (listed[game.id]?.version ?? 0))
      .map((game) => (game.waits ? game : withGuessedWaits(game)));
    for (const game of newer) listed[game.id] = game;
    batch(() => {
      this.listed.value = listed;
      if (!hidden) remember(newer);
      this.mark(
        games.map(({ id }) => id),
        hidden,
      );
    });
  }

  private mark(ids: readonly string[], hidden: boolean): void {
    const others = [...this.hiddenIds.peek()].filter((id) => !ids.includes(id));
    this.hiddenIds.value = new Set(hidden ? [...others, ...ids] : others);
    markHidden(ids, hidden);
  }
}

function listGames(page_token: string, hidden?: true) {
  return call("ListGames", { page_size: PAGE_SIZE, page_token, hidden }, { retries: 0 });
}

export function useMyGames(): MyGames {
  const id = player.value?.id;
  const games = useMemo(() => new MyGames(id), [id]);
  useEffect(() => games.watch(), [games]);
  return games;
}
