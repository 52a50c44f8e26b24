import { useEffect } from "preact/hooks";
import { serverNow, serverSilent } from "../../../api/connection";
import type { GameSession } from "../session";
import { placedTroops } from "./interaction";

const MARGIN_MS = 2000;

/** Sends troops that are put down and unconfirmed, before the clock would put them elsewhere. */
export function useLastMoment(session: GameSession): void {
  const { deadline } = session.game.value;
  useEffect(() => {
    if (!deadline) return;
    const timer = setTimeout(
      () => {
        // The time will be given back, and the player may not be done.
        if (serverSilent()) return;
        const draft = session.draft.peek();
        if (session.step.peek() !== "reinforce" || session.sending.peek()) return;
        if (draft.placements.length > 0)
          void session.send({ place: { troops: placedTroops(draft) } });
      },
      Date.parse(deadline) - serverNow() - MARGIN_MS,
    );
    return () => clearTimeout(timer);
  }, [deadline]);
}
