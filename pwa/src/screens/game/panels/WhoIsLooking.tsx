import { mySeats } from "../../../api/identity";
import { Emblem } from "../../../board/armies/Emblem";
import { Button } from "../../../design/Button";
import { useAttempt } from "../../../design/toast";
import { inGame } from "../../../model/seats";
import type { GameSession } from "../session";
import { t } from "../text";

/** Stands in for a seat's own things while a passed-round phone is in nobody's hand. */
export function WhoIsLooking({ session }: { session: GameSession }) {
  const [busy, run] = useAttempt();
  const handover = session.handover.value;
  const seats =
    handover && "cover" in handover ? [handover.cover] : mySeats(session.live).filter(inGame);
  if (session.me.value || seats.length === 0 || session.live.phase === "PHASE_FINISHED")
    return null;
  const look = (seat: number) => {
    session.peekingIn.value = session.panel.value;
    return run(() => session.feed.viewAs(seat));
  };
  return (
    <div>
      <p class="label">{t("cover.who")}</p>
      <div class="actions">
        {seats.map(({ number, name, color }) => (
          <Button key={number} busy={busy} onClick={() => look(number)}>
            <Emblem color={color} />
            {name}
          </Button>
        ))}
      </div>
    </div>
  );
}
