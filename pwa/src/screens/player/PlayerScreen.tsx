import { call } from "../../api/call";
import type { BestWin, GetRecordResponse } from "../../api/types";
import { Icon } from "../../design/Icon";
import { Page } from "../../design/Page";
import { Pending } from "../../features/results/Pending";
import { Rating } from "../../features/results/Rating";
import { useAnswer } from "../../features/results/useAnswer";
import { botLevelName } from "../../i18n/names";
import { noteNames } from "../../i18n/people";
import { path } from "../../platform/router";
import { dayOf } from "./dayOf";
import { Games } from "./Games";
import { RatingChart } from "./RatingChart";
import { t } from "./text";
import "./player.css";

export function PlayerScreen() {
  const id = path.value.split("/")[2] ?? "me";
  const answer = useAnswer(id, (signal) => call("GetRecord", { player_id: id }, { signal }));
  const record = answer.value;
  if (!record) {
    return (
      <Page title={t("title")}>
        <Pending answer={answer} />
      </Page>
    );
  }
  const { player, standing, ratings, best_wins } = record;
  noteNames([player]);
  const ladder = player.program ? "/standings?programs=1" : "/standings";
  return (
    <Page title={player.name} back={standing ? ladder : "/"} wide>
      <div class="stack">
        <Figures record={record} />
        {ratings.length > 1 && <RatingChart points={ratings} />}
        {best_wins.some((win) => win.rivals) && <BestWins wins={best_wins} />}
      </div>
      <Games key={player.id} playerId={player.id} />
    </Page>
  );
}

function Figures({ record }: { record: GetRecordResponse }) {
  const { player, standing, games, wins } = record;
  const notes = [
    player.program && t("program"),
    standing && t("rated", { games: standing.games, wins: standing.wins }),
    standing?.provisional && t("provisional"),
  ].filter(Boolean);
  return (
    <div class="card">
      <dl class="player-figures">
        {standing && (
          <>
            <div>
              <dt>{t("rating")}</dt>
              <dd>
                <Rating standing={standing} />
              </dd>
            </div>
            <div>
              <dt>{t("rank")}</dt>
              <dd>{standing.rank}</dd>
            </div>
          </>
        )}
        <div>
          <dt>{t("games")}</dt>
          <dd>{games}</dd>
        </div>
        <div>
          <dt>{t("wins")}</dt>
          <dd>{wins}</dd>
        </div>
      </dl>
      {notes.length > 0 && <p class="hint">{notes.join(" ")}</p>}
    </div>
  );
}

function BestWins({ wins }: { wins: readonly BestWin[] }) {
  return (
    <section class="card">
      <h2>{t("best")}</h2>
      <ul>
        {wins.map((win) => {
          const Row = win.game_id ? "a" : "div";
          const href = win.game_id ? `/g/${win.game_id}/replay` : undefined;
          return (
            <li key={win.bot}>
              <Row class="player-row" href={href}>
                <Icon name={win.rivals ? "trophy" : "bot"} />
                <span class="grow">
                  <strong>{botLevelName(win.bot)}</strong>
                  <small class="soft">
                    {win.end_time
                      ? `${t("best.win", { count: win.rivals, round: win.round })} · ${dayOf(win.end_time)}`
                      : t("best.none")}
                  </small>
                </span>
                {href && <Icon name="chevron" />}
              </Row>
            </li>
          );
        })}
      </ul>
    </section>
  );
}
