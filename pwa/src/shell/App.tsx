import { useLayoutEffect, useRef } from "preact/hooks";
import { departures } from "../api/credentials";
import { Confirmation, dismissConfirmation } from "../design/confirm";
import { type LazyScreen, lazyScreen } from "../design/lazy";
import { Toasts } from "../design/toast";
import { readGameCode } from "../model/gameCode";
import { type PageAddress, pageAt } from "../platform/addresses";
import { path } from "../platform/router";
import { ConnectionBanner } from "./ConnectionBanner";
import { door, isAtDoor } from "./door";
import { GamePage } from "./GamePage";
import { Notice, SignedOut, Waiting } from "./Notice";
import { t } from "./text";
import "./shell.css";

const SCREENS: Record<PageAddress, LazyScreen<object>> = {
  "/admin": lazyScreen(async () => (await import("../screens/admin/AdminScreen")).AdminScreen),
  "/": lazyScreen(async () => (await import("../screens/home/HomeScreen")).HomeScreen),
  "/new": lazyScreen(async () => (await import("../screens/lobby/NewGameScreen")).NewGameScreen),
  "/settings": lazyScreen(
    async () => (await import("../screens/settings/SettingsScreen")).SettingsScreen,
  ),
  "/install": lazyScreen(
    async () => (await import("../screens/install/InstallScreen")).InstallScreen,
  ),
  "/learn": lazyScreen(async () => (await import("../screens/learn/LearnScreen")).LearnScreen),
  "/standings": lazyScreen(
    async () => (await import("../screens/standings/StandingsScreen")).StandingsScreen,
  ),
  "/players/ID": lazyScreen(
    async () => (await import("../screens/player/PlayerScreen")).PlayerScreen,
  ),
};

const attempt = lazyScreen<object>(
  async () => (await import("../screens/game/attempt/AttemptScreen")).AttemptScreen,
);

export function App() {
  const frame = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    // As after a page load, the keys and a screen reader start from the top.
    frame.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
    // A question does not outlive the screen that asked it.
    return dismissConfirmation;
  }, [path.value, departures.value]);
  return (
    <div ref={frame} tabIndex={-1}>
      {/* No screen outlives the player that it was opened for. */}
      <Route key={departures.value} />
      <ConnectionBanner />
      <Toasts />
      <Confirmation />
      <SignedOut />
    </div>
  );
}

function Route() {
  if (isAtDoor()) return <Lazy screen={door} />;
  const game = path.value.match(/^\/g\/[^/]+(?:\/(replay|review|table|try))?$/);
  const id = game && readGameCode(game[0]);
  // An attempt has no feed, so that it cannot touch the real game.
  if (id && game[1] === "try") return <Lazy screen={attempt} key={path.value} />;
  if (id) return <GamePage key={game[0]} id={id} view={game[1]} />;
  const page = pageAt(path.value);
  if (!page) return <Notice title={t("missing.title")} text={t("missing.text")} />;
  return <Lazy screen={SCREENS[page]} key={path.value} />;
}

function Lazy({ screen }: { screen: LazyScreen<object> }) {
  const { Screen, failed } = screen();
  return Screen ? <Screen /> : <Waiting failed={failed} />;
}
