import { useSignal } from "@preact/signals";
import { player } from "../../api/identity";
import { Button, IconButton } from "../../design/Button";
import { useAttempt } from "../../design/toast";
import { botLevel, playBots } from "../../features/quickGame/quickGame";
import { botLevelName } from "../../i18n/names";
import { useTitle } from "../../platform/title";
import { GameList } from "./GameList";
import { ImportButton } from "./ImportButton";
import { InstallButton } from "./InstallButton";
import { JoinSheet } from "./JoinSheet";
import { Landscape } from "./Landscape";
import { useMyGames } from "./myGames";
import { t } from "./text";
import "./home.css";

export function HomeScreen() {
  const games = useMyGames();
  const joining = useSignal(false);
  const [starting, start] = useAttempt();
  const due = games.groups.value.due.length;
  useTitle(due ? t("title.due", { count: due }) : "");
  return (
    <main class={games.expected.value ? "home home-busy" : "home"}>
      <div class="home-hero">
        <h1>Kamchatka</h1>
        <p>{t("tagline")}</p>
        <Landscape />
        <IconButton icon="settings" label={t("settings")} href="/settings" />
      </div>
      <div class="home-body">
        <div class="home-start">
          <Button kind="primary" icon="swords" busy={starting} onClick={() => start(playBots)}>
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
        <GameList games={games} />
        <nav class="home-more" aria-label={t("more")}>
          <Button kind="quiet" icon="book" href="/learn">
            {t("learn")}
          </Button>
          <ImportButton />
          {!player.value && (
            <Button kind="quiet" icon="phone" href="/settings#code=">
              {t("signIn")}
            </Button>
          )}
          <InstallButton />
        </nav>
        <p class="home-print soft">{t("smallPrint")}</p>
      </div>
      {joining.value && <JoinSheet onClose={() => (joining.value = false)} />}
    </main>
  );
}
