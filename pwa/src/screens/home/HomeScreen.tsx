import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { seenGames } from "../../api/feed/copies";
import { player } from "../../api/identity";
import { isMadeUp } from "../../api/madeUpNames";
import { Button, IconButton } from "../../design/Button";
import { lazyScreen } from "../../design/lazy";
import { toast, useAttempt } from "../../design/toast";
import { botLevel, playBots } from "../../features/quickGame/quickGame";
import { botLevelName } from "../../i18n/names";
import { useTitle } from "../../platform/title";
import { ImportButton } from "./ImportButton";
import { InstallButton } from "./InstallButton";
import { Landscape } from "./Landscape";
import { useOpenTables } from "./tables/useOpenTables";
import { t } from "./text";
import "./home.css";

const gameList = lazyScreen(async () => (await import("./list/GameList")).GameList);
const openTables = lazyScreen(async () => (await import("./tables/OpenTables")).OpenTables);
const joinSheet = lazyScreen(
  async () => (await import("../../features/codes/JoinSheet")).JoinSheet,
);
const standingsLink = lazyScreen(
  async () => (await import("../../features/results/links")).StandingsLink,
);

async function playNow(): Promise<void> {
  const newcomer = !player.value;
  await playBots();
  if (newcomer && player.value) toast(t("named", { name: player.value.name }));
}

export function HomeScreen() {
  const joining = useSignal(false);
  const [starting, start] = useAttempt();
  // Known at once, so that the page does not jump. A first visit that taps Play never needs the list.
  const hasGames = useRef(false);
  if (!starting) hasGames.current = !!player.value || seenGames.value.length > 0;
  const GameList = (hasGames.current && gameList().Screen) || NoGames;
  const tables = useOpenTables();
  const OpenTables = tables && openTables().Screen;
  const JoinSheet = joining.value && joinSheet().Screen;
  const StandingsLink = hasGames.current && standingsLink().Screen;
  const name = player.value?.name ?? "";
  return (
    <main class={hasGames.current || tables?.length ? "home home-busy" : "home"}>
      <div class="home-hero">
        <h1>Kamchatka</h1>
        <p>{t("tagline")}</p>
        <Landscape />
        <IconButton icon="settings" label={t("settings")} href="/settings" />
      </div>
      <div class="home-body">
        <div class="home-start">
          <Button kind="primary" icon="swords" busy={starting} onClick={() => start(playNow)}>
            <span>
              {t("play")}
              <small>{t("play.hint", { level: botLevelName(botLevel.value) })}</small>
            </span>
          </Button>
          <Button icon="people" href="/new">
            {t("new")}
          </Button>
          <Button icon="key" onClick={() => (joining.value = true)}>
            {t("join")}
          </Button>
        </div>
        <GameList>{OpenTables && <OpenTables tables={tables ?? []} />}</GameList>
        <nav class="home-more" aria-label={t("more")}>
          <Button kind="quiet" icon="book" href="/learn">
            {t("learn")}
          </Button>
          <ImportButton />
          {hasGames.current && isMadeUp(name) && (
            <Button kind="quiet" icon="people" href="/settings">
              {t("rename", { name })}
            </Button>
          )}
          {!player.value && (
            <Button kind="quiet" icon="phone" href="/settings#code=">
              {t("signIn")}
            </Button>
          )}
          <InstallButton />
          {StandingsLink && <StandingsLink />}
        </nav>
        <p class="home-print soft">{t("smallPrint")}</p>
      </div>
      {JoinSheet && <JoinSheet title={t("join")} onClose={() => (joining.value = false)} />}
    </main>
  );
}

function NoGames({ children }: { children?: ComponentChildren }) {
  useTitle("");
  return <>{children}</>;
}
