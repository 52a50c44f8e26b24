import { useSignal } from "@preact/signals";
import { call } from "../../api/call";
import { formatCode } from "../../api/server";
import type { GameSummary } from "../../api/types";
import { Button } from "../../design/Button";
import { Switch } from "../../design/forms/Switch";
import { Sheet } from "../../design/Sheet";
import { ago, list } from "../../i18n/format";
import { noteNames } from "../../i18n/people";
import { query } from "../../platform/router";
import { ActButton, ONCE } from "./ActButton";
import { Lines, Opener, Rows } from "./Rows";
import { t } from "./text";
import { usePages } from "./usePages";

export function Games() {
  const ended = useSignal(!!query("player"));
  const openId = useSignal("");
  const asked = { unfinished: !ended.value, player_id: query("player") ?? "" };
  const pages = usePages(async (page_token) => {
    const page = await call("ListAllGames", { ...asked, page_token });
    noteNames(page.games.flatMap(({ seats }) => seats));
    return [page.games, page.next_page_token];
  }, JSON.stringify(asked));
  const open = pages.items?.find(({ id }) => id === openId.value);
  return (
    <>
      <Switch
        label={t("games.ended")}
        checked={ended.value}
        onChange={(on) => (ended.value = on)}
      />
      {asked.player_id && <Button href="/admin?show=games">{t("games.everyones")}</Button>}
      <Rows
        pages={pages}
        none={t("games.none")}
        row={(game) => (
          <li key={game.id}>
            <Opener onOpen={() => (openId.value = game.id)}>
              <Lines
                title={list(seated(game).map(({ name }) => name)) || formatCode(game.id)}
                notes={standing(game)}
              />
            </Opener>
          </li>
        )}
      />
      {open && <GameSheet game={open} onDone={pages.reload} onClose={() => (openId.value = "")} />}
    </>
  );
}

function GameSheet({
  game,
  onDone,
  onClose,
}: {
  game: GameSummary;
  onDone(): unknown;
  onClose(): void;
}) {
  const named = { game_id: game.id };
  const [inLobby, finished] = [game.phase === "PHASE_LOBBY", game.phase === "PHASE_FINISHED"];
  const present = seated(game).filter(
    ({ kind, away, eliminated, resigned }) =>
      kind === "SEAT_KIND_PLAYER" && !away && !eliminated && !resigned,
  );
  return (
    <Sheet title={formatCode(game.id)} onClose={onClose}>
      <p class="soft">{standing(game).join(" · ")}</p>
      <Button icon="eye" href={`/g/${game.id}`}>
        {t("watch")}
      </Button>
      {!inLobby &&
        !finished &&
        present.map(({ number, name }) => (
          <ActButton
            key={number}
            icon="bot"
            label={t("standIn", { name })}
            act={() => call("SeatStandIn", { ...named, seat: number })}
            onDone={onDone}
          />
        ))}
      {!finished && (
        <ActButton
          icon="flag"
          label={t("end")}
          question={{ title: t("end.ask"), text: t(inLobby ? "end.lobby" : "end.text") }}
          act={() => call("EndGame", named)}
          onDone={onDone}
        />
      )}
      <ActButton
        kind="danger"
        icon="trash"
        label={t("delete")}
        question={{ title: t("delete.ask"), text: t("delete.text") }}
        act={() => call("DeleteGame", named, ONCE)}
        onDone={onDone}
      />
    </Sheet>
  );
}

function seated({ seats }: GameSummary) {
  return seats.filter(({ kind }) => kind === "SEAT_KIND_PLAYER" || kind === "SEAT_KIND_BOT");
}

function standing(game: GameSummary): string[] {
  const names = list(game.waiting_for.map((number) => game.seats[number - 1]?.name ?? ""));
  const since = ago(game.update_time ?? "");
  if (game.phase === "PHASE_LOBBY") return [t("game.lobby"), since];
  if (game.phase === "PHASE_FINISHED") return [t("game.ended"), since];
  return [game.paused ? t("game.paused") : t("game.waits", { names }), since];
}
