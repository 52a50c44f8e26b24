import { useSignal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import type { Feed } from "../../api/feed/feed";
import { acceptSeat, joinGame } from "../../api/games";
import { isHost, madeUpName, mySeats, player } from "../../api/identity";
import { optionsOf } from "../../api/options";
import type { Game } from "../../api/types";
import { useNow } from "../../api/useNow";
import { Button } from "../../design/Button";
import { NameField } from "../../design/forms/NameField";
import { Icon } from "../../design/Icon";
import { useAttempt } from "../../design/toast";
import { Clock } from "../../features/clock/Clock";
import { useOffers } from "../../features/offers/useOffers";
import { mayTakeSeat } from "../../features/storageWarning/mayTakeSeat";
import { ago, list } from "../../i18n/format";
import { withAbsentHost } from "../../model/offers";
import { amongStrangers } from "../../model/strangers";
import { seatQuestion } from "./boardChoice";
import { isBeingRead, startWithBots, unfilledSeats } from "./start";
import { areUneven, unevenness } from "./teams/evenness";
import { t } from "./text";

interface Props {
  feed: Feed;
  game: Game;
  onLeave(): void;
}

/** The one thing that the lobby asks of this visitor: to sit down, to answer, to start, or to wait. */
export function NextStep({ feed, game, onLeave }: Props) {
  const [busy, run] = useAttempt();
  const offers = withAbsentHost(game.offers, feed.presence.value);
  const may = useOffers({ offers });
  const reading = isBeingRead(game);
  useNow(reading || offers.some(({ open_time }) => open_time));
  const id = player.value?.id ?? "";
  const seated = mySeats(game).length > 0;
  // The host of an empty lobby may also be one who has left it.
  const organising =
    isHost(game) && !seated && (amongStrangers(game) || !!game.invited_player_ids?.length);
  const unfilled = unfilledSeats(game);
  const invited = unfilled.filter((seat) => seat.invited);
  const count = unfilled.length - invited.length;
  const waiting = count
    ? t("wait.players", { count })
    : invited.length > 0 && t("wait.answers", { names: list(invited.map(({ name }) => name)) });

  if (game.removed.some((guest) => guest.player_id === id)) {
    return (
      <p class="note" role="alert">
        <Icon name="info" />
        {t("removed.you")}
      </p>
    );
  }
  if (may("ACCEPT")) {
    return (
      <div class="row">
        <p class="grow lobby-wait" role="status">
          {seatQuestion(game)}
        </p>
        <Button onClick={onLeave}>{t("rematch.no")}</Button>
        <Button
          kind="primary"
          busy={busy}
          onClick={() => run(() => acceptSeat(game).then(() => feed.refresh()))}
        >
          {t("rematch.yes")}
        </Button>
      </div>
    );
  }
  if (seated && areUneven(game)) {
    return (
      <>
        <p class="lobby-aside" role="status">
          <strong>{t("teams.uneven")}</strong>{" "}
          {unevenness(game, optionsOf(game.rules?.board_id).modes)}
        </p>
        {isHost(game) && (
          <Button kind="primary" wide disabled>
            {t("start")}
          </Button>
        )}
      </>
    );
  }
  const countdown = reading && game.fair_start_time && (
    <div class="row lobby-aside">
      <p class="grow" role="status">
        {t(isHost(game) ? "start.reading" : "start.leaving")}
      </p>
      <Clock deadline={game.fair_start_time} />
    </div>
  );
  if (unfilled.length ? unfilled.every(({ number }) => may("SEAT_BOT", number)) : may("START")) {
    return (
      <>
        {countdown || (!isHost(game) && <p class="lobby-aside">{t("start.absent")}</p>)}
        <div class="row">
          {waiting && <p class="grow lobby-wait">{waiting}</p>}
          <Button
            kind={waiting ? "plain" : "primary"}
            wide={!waiting}
            busy={busy}
            disabled={reading}
            onClick={() => run(() => startWithBots(feed, game))}
          >
            {t(waiting ? "start.early" : "start")}
          </Button>
        </div>
      </>
    );
  }
  if (count && !seated && !organising) return <JoinForm feed={feed} game={game} />;
  if (countdown && may("LEAVE")) {
    return (
      <>
        {countdown}
        <Button wide icon="back" onClick={onLeave}>
          {t("changed.leave")}
        </Button>
      </>
    );
  }
  const opens = offers.find(
    ({ action, player_ids }) => action === "TABLE_ACTION_START" && player_ids.includes(id),
  )?.open_time;
  return (
    <>
      <p class="lobby-wait" role="status">
        {seated || organising ? waiting || t("wait.host") : t("wait.full")}
      </p>
      {opens && <p class="lobby-aside soft">{t("wait.until", { when: ago(opens) })}</p>}
    </>
  );
}

function JoinForm({ feed, game }: Omit<Props, "onLeave">) {
  const name = useSignal(player.value?.name ?? "");
  const madeUp = useMemo(madeUpName, []);
  const [busy, run] = useAttempt();
  const join = (event: Event) => {
    event.preventDefault();
    void run(async () => {
      if (!(await mayTakeSeat())) return;
      await joinGame(game, { name: name.value.trim() || player.value?.name || madeUp });
      await feed.refresh();
    });
  };
  return (
    <form class="row lobby-form" onSubmit={join}>
      <NameField label={t("yourName")} name={name} placeholder={madeUp} />
      <Button kind="primary" type="submit" busy={busy}>
        {t("join")}
      </Button>
    </form>
  );
}
