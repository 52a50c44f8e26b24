import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { useNow } from "../../../api/useNow";
import { Button, IconButton } from "../../../design/Button";
import { Icon } from "../../../design/Icon";
import { attempt } from "../../../design/toast";
import { showBadge } from "../../../features/badge/badge";
import { KeyPrompt } from "../../../features/recovery/KeyPrompt";
import { ago, list } from "../../../i18n/format";
import { useTitle } from "../../../platform/title";
import { GameRow } from "./GameRow";
import type { Group } from "./grouping";
import { listTime, losses } from "./memory";
import { type MyGames, useMyGames } from "./myGames";
import { t } from "./text";

const ORDER: Group[] = ["due", "taken", "running", "finished", "watched"];
const PRESSING = ORDER.indexOf("running");

/** `children` come after the games that wait for the player, and before the rest. */
export function GameList({ children }: { children?: ComponentChildren }) {
  const games = useMyGames();
  const groups = games.groups.value;
  const nextPage = games.nextPage.value;
  const due = groups.due.length;
  const current = games.heard.value && !games.old.value;
  const now = useNow(true);
  useTitle(due && current ? t("title.due", { count: due }) : "");
  useEffect(() => void (current && showBadge(due)), [due, current]);
  const played = [...groups.running, ...groups.finished];
  const lastPlayed = Math.max(0, ...played.map((game) => Date.parse(game.update_time ?? "") || 0));
  const section = (group: Group) =>
    groups[group].length > 0 && (
      <section key={group} class={`games games-${group}`}>
        <h2>{t(`group.${group}`)}</h2>
        <ul>
          {groups[group].map((game) => (
            <GameRow key={game.id} games={games} game={game} group={group} now={now} />
          ))}
        </ul>
      </section>
    );
  return (
    <>
      {games.old.value && ORDER.some((group) => groups[group].length) && (
        <p class="note games-old">
          <Icon name="warning" />
          {now - Date.parse(listTime.value) >= 60_000
            ? t("old.since", { when: ago(listTime.value) })
            : t("old")}
        </p>
      )}
      <Losses />
      {ORDER.slice(0, PRESSING).map(section)}
      {children}
      {ORDER.slice(PRESSING).map(section)}
      {nextPage && (
        <Button onClick={() => attempt(() => games.loadPage(nextPage))}>{t("older")}</Button>
      )}
      {games.hidden.value.length > 0 && <HiddenGames games={games} now={now} />}
      <KeyPrompt lastPlayed={lastPlayed} quiet={current && !due} />
    </>
  );
}

function Losses() {
  return (
    <>
      {losses.value.map(({ id, why, names }) => (
        <div key={id} class="note games-loss" role="alert">
          <span class="grow">{t(`loss.${why}`, { names: list(names) })}</span>
          <IconButton
            icon="close"
            label={t("loss.dismiss")}
            onClick={() => (losses.value = losses.value.filter((loss) => loss.id !== id))}
          />
        </div>
      ))}
    </>
  );
}

function HiddenGames({ games, now }: { games: MyGames; now: number }) {
  const open = useSignal(false);
  const nextPage = games.nextHiddenPage.value;
  const toggle = () => (open.value = !open.value);
  return (
    <section class="games games-hidden">
      <h2>
        <Button kind="quiet" icon="chevron" aria-expanded={open.value} onClick={toggle}>
          {t("group.hidden")}
        </Button>
      </h2>
      {open.value && (
        <ul>
          {games.hidden.value.map((game) => (
            <GameRow key={game.id} games={games} game={game} group="hidden" now={now} />
          ))}
        </ul>
      )}
      {open.value && nextPage && (
        <Button wide onClick={() => attempt(() => games.loadHidden(nextPage))}>
          {t("older")}
        </Button>
      )}
    </section>
  );
}
