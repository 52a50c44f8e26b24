import { mySeats } from "../../api/identity";
import type { GameSummary } from "../../api/types";
import { Emblem } from "../../board/armies/Emblem";
import { Button } from "../../design/Button";
import { Icon } from "../../design/Icon";
import { attempt } from "../../design/toast";
import { ago, list } from "../../i18n/format";
import { modeName } from "../../i18n/names";
import type { Group } from "./grouping";
import type { MyGames } from "./myGames";
import { t } from "./text";

const ORDER: Group[] = ["due", "running", "finished", "watched"];

export function GameList({ games }: { games: MyGames }) {
  const groups = games.groups.value;
  const nextPage = games.nextPage.value;
  return (
    <>
      {ORDER.filter((group) => groups[group].length).map((group) => (
        <section key={group} class={`games games-${group}`}>
          <h2>{t(`group.${group}`)}</h2>
          <ul>
            {groups[group].map((game) => (
              <GameRow key={game.id} game={game} due={group === "due"} />
            ))}
          </ul>
        </section>
      ))}
      {nextPage && (
        <Button onClick={() => attempt(() => games.loadPage(nextPage))}>{t("older")}</Button>
      )}
    </>
  );
}

function GameRow({ game, due }: { game: GameSummary; due: boolean }) {
  const mine = mySeats(game);
  const seated = game.seats.filter((seat) => /PLAYER|BOT/.test(seat.kind));
  const others = seated.filter((seat) => mine.length > 1 || !mine.includes(seat));
  const round = game.round > 0 && t("round", { round: game.round });
  const when =
    due && game.deadline
      ? t("deadline", { when: ago(game.deadline) })
      : game.update_time && ago(game.update_time);
  return (
    <li>
      <a class="game-row" href={game.imported ? `/g/${game.id}/replay` : `/g/${game.id}`}>
        <span class="game-row-emblems">
          {seated.map((seat) => (
            <Emblem key={seat.number} color={seat.color} size={18} />
          ))}
        </span>
        <span class="grow">
          <strong>{status(game, due)}</strong>
          {others.length > 0 && <span>{others.map((seat) => seat.name).join(", ")}</span>}
          <small class="soft">
            {[modeName(game.mode), round, when].filter(Boolean).join(" · ")}
          </small>
        </span>
        <Icon name="chevron" size={18} />
      </a>
    </li>
  );
}

function status(game: GameSummary, due: boolean): string {
  const names = (numbers: number[]) => ({
    names: list(numbers.map((number) => game.seats[number - 1]?.name ?? "")),
  });
  const mine = mySeats(game);
  if (game.phase === "PHASE_FINISHED") {
    const won = mine.length === 1 && game.winners.some((number) => number === mine[0]?.number);
    return won ? t("status.won") : t("status.winners", names(game.winners));
  }
  if (game.phase === "PHASE_LOBBY") {
    const count = game.seats.filter((seat) => seat.kind === "SEAT_KIND_OPEN").length;
    return count ? t("status.open", { count }) : t("status.ready");
  }
  if (game.paused) return t("status.paused");
  if (mine.some((seat) => seat.away)) return t("status.away");
  return due ? t("status.due") : t("status.waiting", names(game.waiting_for));
}
