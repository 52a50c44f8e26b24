import { useLayoutEffect, useRef } from "preact/hooks";
import { Confirmation } from "../design/confirm";
import { Toasts } from "../design/toast";
import { ConnectionBanner } from "./ConnectionBanner";
import { GamePage } from "./GamePage";
import { readGameCode } from "./gameCode";
import { Notice, Waiting } from "./Notice";
import { path } from "./router";
import { type LazyScreen, lazyScreen } from "./screens";
import { t } from "./text";
import "./app.css";

const SCREENS: Record<string, LazyScreen<object>> = {
  "/": lazyScreen(async () => (await import("../home/HomeScreen")).HomeScreen),
  "/new": lazyScreen(async () => (await import("../lobby/NewGameScreen")).NewGameScreen),
  "/settings": lazyScreen(async () => (await import("../settings/SettingsScreen")).SettingsScreen),
  "/learn": lazyScreen(async () => (await import("../learn/LearnScreen")).LearnScreen),
};

export function App() {
  const frame = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    // As after a page load, the keys and a screen reader start from the top.
    frame.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [path.value]);
  return (
    <div ref={frame} tabIndex={-1}>
      <Route />
      <ConnectionBanner />
      <Toasts />
      <Confirmation />
    </div>
  );
}

function Route() {
  const game = path.value.match(/^\/g\/[^/]+(?:\/(replay|table))?$/);
  const id = game && readGameCode(game[0]);
  if (id) return <GamePage key={game[0]} id={id} view={game[1]} />;
  const lazy = SCREENS[path.value];
  if (!lazy) return <Notice title={t("missing.title")} text={t("missing.text")} />;
  const { Screen, failed } = lazy();
  return Screen ? <Screen /> : <Waiting failed={failed} />;
}
