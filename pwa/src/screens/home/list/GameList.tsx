import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { Button } from "../../../design/Button";
import { attempt } from "../../../design/toast";
import { showBadge } from "../../../features/badge/badge";
import { useTitle } from "../../../platform/title";
import { GameRow } from "./GameRow";
import type { Group } from "./grouping";
import { type MyGames, useMyGames } from "./myGames";
import { t } from "./text";

const ORDER: Group[] = ["due", "taken", "running", "finished", "watched"];

export function GameList() {
  const games = useMyGames();
  const groups = games.groups.value;
  const nextPage = games.nextPage.value;
  const due = groups.due.length;
  useTitle(due ? t("title.due", { count: due }) : "");
  useEffect(() => void showBadge(due), [due]);
  return (
    <>
      {ORDER.filter((group) => groups[group].length).map((group) => (
        <section key={group} class={`games games-${group}`}>
          <h2>{t(`group.${group}`)}</h2>
          <ul>
            {groups[group].map((game) => (
              <GameRow key={game.id} games={games} game={game} group={group} />
            ))}
          </ul>
        </section>
      ))}
      {nextPage && (
        <Button onClick={() => attempt(() => games.loadPage(nextPage))}>{t("older")}</Button>
      )}
      {games.hidden.value.length > 0 && <HiddenGames games={games} />}
    </>
  );
}

function HiddenGames({ games }: { games: MyGames }) {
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
            <GameRow key={game.id} games={games} game={game} group="hidden" />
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
