import { effect } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import { connection } from "../api/connection";
import { keepDrawing } from "../api/drawings/drawings";
import { DEFAULT_BOARD } from "../api/drawings/kept";
import { useGameDrawing } from "../api/drawings/useGameDrawing";
import { Feed } from "../api/feed/feed";
import type { Game } from "../api/types";
import { Button } from "../design/Button";
import { lazyScreen } from "../design/lazy";
import { quickGameAsked } from "../features/quickGame/quickGame";
import { noteNames } from "../i18n/people";
import { refusalText } from "../i18n/refusals";
import { isCalledOff } from "../model/calledOff";
import { fragment, navigate } from "../platform/router";
import { HomeButton, Notice, Waiting } from "./Notice";
import { t } from "./text";

const lobby = lazyScreen(async () => (await import("../screens/lobby/LobbyScreen")).LobbyScreen);
const play = lazyScreen(async () => (await import("../screens/game/GameScreen")).GameScreen);
const replay = lazyScreen(
  async () => (await import("../screens/replay/ReplayScreen")).ReplayScreen,
);
const review = lazyScreen(
  async () => (await import("../screens/review/ReviewScreen")).ReviewScreen,
);
const table = lazyScreen(async () => (await import("../screens/table/TableScreen")).TableScreen);
const reclaim = lazyScreen(
  async () => (await import("../features/invitation/ReclaimSheet")).LinkedReclaim,
);

// Fetched while the game is being made. If it fails, the game's page will say so.
effect(() => {
  if (!quickGameAsked.value) return;
  import("../screens/game/GameScreen").catch(() => undefined);
  keepDrawing(DEFAULT_BOARD);
});

function screenFor(view: string | undefined, game: Game | undefined) {
  if (view === "table") return table;
  if (game?.phase === "PHASE_LOBBY") return lobby;
  if (view === "review") return review;
  // Before the game has arrived, its likeliest screen is fetched alongside.
  return view === "replay" ? replay : play;
}

/** Everything under /g/ID: opens the game's feed, and shows the screen that suits it. */
export function GamePage({ id, view }: { id: string; view?: string }) {
  const feed = useMemo(() => new Feed(id, view === "table"), [id, view]);
  useEffect(() => () => feed.close(), [feed]);
  const game = feed.game.value;
  if (game) noteNames([...game.seats, ...game.removed]);
  useEffect(() => {
    // The server forgives more typing slips than the app knows of.
    if (!game || game.id === id) return;
    const rest = `${view ? `/${view}` : ""}${location.search}${location.hash}`;
    navigate(`/g/${game.id}${rest}`, { replace: true });
  }, [game?.id]);

  const { drawing, error, retry } = useGameDrawing(id, game);
  const { Screen, failed } = screenFor(view, game)();
  if (feed.refusal.value) {
    return <Notice title={t("refused.title")} text={refusalText(feed.refusal.value)} />;
  }
  if (!game && connection.value === "offline") {
    return <Notice title={t("unseen.title")} text={t("unseen.text")} />;
  }
  if (!game || !feed.board.value || !Screen) return <Waiting failed={failed} />;
  // A table screen goes back to the game before, to wait for another rematch.
  if (isCalledOff(game) && !(view === "table" && game.origin_game_id)) {
    return (
      <Notice title={t("calledOff.title")} text={t("calledOff.text")}>
        {game.origin_game_id && (
          <Button icon="back" href={`/g/${game.origin_game_id}`}>
            {t("calledOff.back")}
          </Button>
        )}
        <HomeButton />
      </Notice>
    );
  }
  if (!drawing && screenFor(view, game) !== lobby) {
    if (!error) return <Waiting />;
    return (
      <Notice title={t("noMap.title")} text={refusalText(error)}>
        <Button kind="primary" onClick={retry}>
          {t("noMap.retry")}
        </Button>
        <Button icon="home" href="/">
          {t("home")}
        </Button>
      </Notice>
    );
  }
  const Reclaim = fragment("seat") && reclaim().Screen;
  return (
    <>
      <Screen feed={feed} />
      {Reclaim && <Reclaim feed={feed} />}
    </>
  );
}
