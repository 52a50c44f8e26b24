import { useSignal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import type { Feed } from "../../api/feed/feed";
import { joinGame, startGame } from "../../api/games";
import { madeUpName, mySeats, player } from "../../api/identity";
import type { Game } from "../../api/types";
import { Button } from "../../design/Button";
import { confirm } from "../../design/confirm";
import { NameField } from "../../design/forms/NameField";
import { useAttempt } from "../../design/toast";
import { useOffers } from "../../features/offers/useOffers";
import { botLevel } from "../../features/quickGame/quickGame";
import { t } from "./text";

/** The one thing that the lobby asks of this visitor: to sit down, to start, or to wait. */
export function NextStep({ feed, game }: { feed: Feed; game: Game }) {
  const name = useSignal(player.value?.name ?? "");
  const madeUp = useMemo(madeUpName, []);
  const [busy, run] = useAttempt();
  const openSeats = (shown?: Game) =>
    shown?.seats.filter((seat) => seat.kind === "SEAT_KIND_OPEN") ?? [];
  const count = openSeats(game).length;
  const may = useOffers(game);
  const mayFill = openSeats(game).every(({ number }) => may("SEAT_BOT", number));

  const join = (event: Event) => {
    event.preventDefault();
    void run(async () => {
      await joinGame(game, { name: name.value.trim() || player.value?.name || madeUp });
      await feed.refresh();
    });
  };
  const start = async () => {
    const question = {
      title: t("fill.title"),
      text: t("fill.text", { count }),
      action: t("fill.action"),
    };
    if (count && !(await confirm(question))) return;
    // Someone may have sat down while the host was asked.
    for (const seat of openSeats(feed.game.value)) {
      await feed.table({ seat_bot: { seat: seat.number, bot: botLevel.value } });
    }
    await startGame(game);
    await feed.refresh();
  };

  if (count ? mayFill : may("START")) {
    return (
      <div class="row">
        {count > 0 && <p class="grow lobby-wait">{t("wait.players", { count })}</p>}
        <Button
          kind={count ? "plain" : "primary"}
          wide={!count}
          busy={busy}
          onClick={() => run(start)}
        >
          {t(count ? "start.early" : "start")}
        </Button>
      </div>
    );
  }
  if (count && !mySeats(game).length) {
    return (
      <form class="row lobby-form" onSubmit={join}>
        <NameField label={t("yourName")} name={name} placeholder={madeUp} />
        <Button kind="primary" type="submit" busy={busy}>
          {t("join")}
        </Button>
      </form>
    );
  }
  const waiting = count ? t("wait.players", { count }) : t("wait.host");
  return (
    <p class="lobby-wait" role="status">
      {mySeats(game).length ? waiting : t("wait.full")}
    </p>
  );
}
