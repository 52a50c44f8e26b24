import { call } from "../../api/call";
import { player } from "../../api/identity";
import type { GameResult, SeatResult } from "../../api/types";
import { Icon } from "../../design/Icon";
import { Paged } from "../../features/results/Paged";
import { Pending } from "../../features/results/Pending";
import { RatingChange } from "../../features/results/Rating";
import { useAnswer } from "../../features/results/useAnswer";
import { list } from "../../i18n/format";
import { botLevelName, modeName } from "../../i18n/names";
import { noteNames } from "../../i18n/people";
import { dayOf } from "./dayOf";
import { t } from "./text";

export function Games({ playerId }: { playerId: string }) {
  const ask = (page_token: string, signal?: AbortSignal) =>
    call("ListResults", { player_id: playerId, page_token }, { signal });
  const answer = useAnswer(playerId, (signal) => ask("", signal));
  const first = answer.value;
  return (
    <section class="card stack">
      <h2>{t("finished")}</h2>
      {!first && <Pending answer={answer} />}
      {first?.results.length === 0 && <p class="soft">{t("finished.none")}</p>}
      {first?.results[0] && (
        <Paged first={first} ask={ask}>
          {(pages) => (
            <ul>
              {pages
                .flatMap((page) => page.results)
                .map((result) => (
                  <Game key={result.game_id} result={result} playerId={playerId} />
                ))}
            </ul>
          )}
        </Paged>
      )}
      {playerId !== player.value?.id && <p class="hint">{t("finished.unlisted")}</p>}
    </section>
  );
}

function Game({ result, playerId }: { result: GameResult; playerId: string }) {
  const [own, another] = result.seats.filter((seat) => seat.player_id === playerId);
  const others = result.seats.filter((seat) => seat.player_id !== playerId);
  noteNames(others);
  const place = own && !another ? own.counted_place : 0;
  const facts = [
    modeName(result.mode),
    dayOf(result.end_time),
    own && place > own.place && t("game.left"),
    result.deleted && t("game.deleted"),
  ];
  const Row = result.deleted ? "div" : "a";
  return (
    <li>
      <Row class="player-row" href={result.deleted ? undefined : `/g/${result.game_id}/replay`}>
        <span class="player-place" data-won={place === 1} aria-hidden="true">
          {place || <Icon name="phone" size={18} />}
        </span>
        <span class="grow">
          <span class="visually-hidden">
            {place ? t("game.place", { place }) : t("game.shared")}.{" "}
          </span>
          <strong>
            {others.length ? t("game.with", { names: namesOf(others) }) : t("game.shared")}
          </strong>
          <small class="soft">{facts.filter(Boolean).join(" · ")}</small>
        </span>
        {result.rated && <RatingChange result={result} />}
      </Row>
    </li>
  );
}

/** Each player once, and the bots of a level together. */
function namesOf(seats: readonly SeatResult[]): string {
  const each = new Map(seats.map((seat) => [seat.player_id || seat.bot, seat]));
  const names = [...each.values()].map(({ bot, name }) => {
    const count = seats.filter((seat) => seat.bot === bot).length;
    return bot ? t("game.bots", { count, level: botLevelName(bot) }) : name || t("game.erased");
  });
  return list(names);
}
