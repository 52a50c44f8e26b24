import { useSignal } from "@preact/signals";
import type { Feed } from "../../../api/feed/feed";
import { mySeats } from "../../../api/identity";
import type { Sparse, TableCommand } from "../../../api/types";
import { Button } from "../../../design/Button";
import { Sheet } from "../../../design/Sheet";
import { attempt, toast } from "../../../design/toast";
import { ClockPicker } from "../../../features/clock/ClockPicker";
import { Invitation } from "../../../features/invitation/Invitation";
import { ReclaimSheet } from "../../../features/invitation/ReclaimSheet";
import { SeatCodeSheet } from "../../../features/invitation/SeatCodeSheet";
import { PushSwitch } from "../../../features/notifications/PushSwitch";
import { canPush } from "../../../features/notifications/push";
import { useOffers } from "../../../features/offers/useOffers";
import { t } from "../text";

/** What concerns the table once the game is under way. */
export function TableActions({ feed }: { feed: Feed }) {
  const open = useSignal<"invite" | "seatCode" | "reclaim" | undefined>(undefined);
  const game = feed.game.value;
  const may = useOffers(game);
  if (!game) return null;
  const live = game.phase !== "PHASE_FINISHED";
  const mine = mySeats(game);
  const guests = game.seats.filter(
    (seat) => may("CREATE_SEAT_CODE", seat.number) && !mine.includes(seat),
  );
  const send = (command: Sparse<TableCommand>) => attempt(() => feed.table(command));
  // Games of edition 1 wait for the next turn. So does a turn whose clock is still running.
  const startsNow = game.rules_version > 1 && !game.rules?.turn_seconds && !game.deadline;
  const setClock = async (turn_seconds: number) => {
    if (await send({ set_clock: { turn_seconds } }))
      toast(t(startsNow ? "clock.now" : "clock.next"));
  };
  const close = () => (open.value = undefined);
  return (
    <div class="stack">
      {live && mine.length > 0 && canPush() && <PushSwitch />}
      <div class="actions">
        <Button icon="qr" onClick={() => (open.value = "invite")}>
          {t("watchLink")}
        </Button>
        {may(game.paused ? "RESUME" : "PAUSE") && (
          <Button
            icon={game.paused ? "play" : "pause"}
            onClick={() => send(game.paused ? { resume: {} } : { pause: {} })}
          >
            {t(game.paused ? "resume" : "pause")}
          </Button>
        )}
        {guests.length > 0 && (
          <Button icon="key" onClick={() => (open.value = "seatCode")}>
            {t("seatCode")}
          </Button>
        )}
        {live && !mine.length && (
          <Button icon="key" onClick={() => (open.value = "reclaim")}>
            {t("reclaim")}
          </Button>
        )}
      </div>
      {may("SET_CLOCK") && (
        <div>
          <ClockPicker seconds={game.rules?.turn_seconds ?? 0} onChange={setClock} />
          {startsNow && <p class="hint">{t("clock.wouldStart")}</p>}
        </div>
      )}
      {open.value === "invite" && (
        <Sheet title={t("watchLink")} onClose={close}>
          <Invitation id={game.id} />
        </Sheet>
      )}
      {open.value === "seatCode" && <SeatCodeSheet id={game.id} guests={guests} onClose={close} />}
      {open.value === "reclaim" && <ReclaimSheet feed={feed} onClose={close} />}
    </div>
  );
}
