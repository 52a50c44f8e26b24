import { call } from "../../api/call";
import type { Feed } from "../../api/feed/feed";
import { player } from "../../api/identity";
import type { Game, Seat } from "../../api/types";
import { Button } from "../../design/Button";
import { toast, useAttempt } from "../../design/toast";
import { list } from "../../i18n/format";
import { t } from "./text";

export const takenTitle = () => t("taken");

/** The seats that this device's player lost through a seat code. */
export function takenSeats(game: Game): Seat[] {
  return game.seats.filter((seat) => seat.former_player_ids.includes(player.value?.id ?? ""));
}

export function TakenSeat({ feed, game }: { feed: Feed; game: Game }) {
  const [busy, run] = useAttempt();
  const seats = takenSeats(game);
  const takeBack = async () => {
    for (const { number } of seats) await call("ReclaimSeat", { game_id: game.id, seat: number });
    await feed.refresh();
    toast(t("reclaim.done"));
  };
  return (
    <>
      <p>{t("taken.text", { names: list(seats.map(({ name }) => name)) })}</p>
      <Button icon="key" busy={busy} onClick={() => run(takeBack)}>
        {t("taken.action")}
      </Button>
    </>
  );
}
