import { useEffect } from "preact/hooks";
import { serverNow, serverSilent } from "../../../api/connection";
import type { GameSession } from "../session";
import { placedTroops } from "./interaction";

const MARGIN_MS = 2000;
/** Time for a server that has just come back to tell of the new deadline. */
const LEAST_WAIT_MS = 1000;

/** Sends troops that are put down and unconfirmed, before the clock would put them elsewhere. */
export function useLastMoment(session: GameSession): void {
  const { deadline } = session.game.value;
  // A server that was down gives the time back, and the player may not be done.
  const silent = serverSilent();
  useEffect(() => {
    if (!deadline || silent) return;
    const timer = setTimeout(
      () => {
        const draft = session.draft.peek();
        if (session.step.peek() !== "reinforce" || session.sending.peek()) return;
        if (draft.placements.length > 0)
          void session.send({ place: { troops: placedTroops(draft) } });
      },
      Math.max(LEAST_WAIT_MS, Date.parse(deadline) - serverNow() - MARGIN_MS),
    );
    return () => clearTimeout(timer);
  }, [deadline, silent]);
}
