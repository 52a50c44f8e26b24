import { mySeats } from "../../../api/identity";
import { FogNotice } from "../../../board/FogNotice";
import { seesNothing } from "../../../model/fog";
import { inGame } from "../../../model/seats";
import type { GameSession } from "../session";

/** Tells a viewer who sees no territory why, unless the cover does. */
export function Blindness({ session }: { session: GameSession }) {
  if (!seesNothing(session.picture.value) || "cover" in (session.handover.value ?? {})) return null;
  const mine = mySeats(session.game.value);
  return <FogNotice to={mine.some(inGame) ? "shared" : mine.length > 0 ? "out" : "spectator"} />;
}
