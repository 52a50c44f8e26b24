import { mySeats } from "../../../api/identity";
import { WhoHasIt } from "../../../features/handover/WhoHasIt";
import { inGame } from "../../../model/seats";
import type { GameSession } from "../session";

/** Stands in for a seat's own things while a passed-round phone is in nobody's hand. */
export function WhoIsLooking({ session }: { session: GameSession }) {
  const { table, live } = session;
  const handover = session.handover.value;
  const seats = handover && "cover" in handover ? [handover.cover] : mySeats(live).filter(inGame);
  const inTurn = session.me.value && !session.peeking.value;
  if (!table?.shared.value || inTurn || seats.length === 0 || live.phase === "PHASE_FINISHED")
    return null;
  return <WhoHasIt feed={table} seats={seats} onTake={(seat) => session.handTo(seat)} />;
}
