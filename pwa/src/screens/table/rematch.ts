import { useEffect } from "preact/hooks";
import { call } from "../../api/call";
import type { Game } from "../../api/types";
import { isCalledOff } from "../../model/calledOff";
import { navigate } from "../../platform/router";

const LOOK_EVERY_MS = 1000;
/** The room gets this many seconds with the ending, unless the rematch starts sooner. */
const LOOKS = 10;

/** Moves the screen on to the game's rematch, and back from one that was called off. */
export function useRematch(game: Game, finished: boolean): void {
  const origin = isCalledOff(game) && game.origin_game_id;
  const rematch = finished && game.rematch_id;
  useEffect(() => {
    const leaving = new AbortController();
    const show = (id: string) => navigate(`/g/${id}/table`, { replace: true });
    if (origin) show(origin);
    else if (rematch) void isReady(rematch, leaving.signal).then((ready) => ready && show(rematch));
    return () => leaving.abort();
  }, [origin, rematch]);
}

/** Waits until it is time to show the rematch. False if it was called off or has expired. */
export async function isReady(game_id: string, signal: AbortSignal): Promise<boolean> {
  const options = { anonymous: true, signal, retries: Infinity };
  for (let look = 0; look <= LOOKS && !signal.aborted; look++) {
    // The link is made a moment before its lobby, so a refusal may pass.
    const { game } = await call("GetGame", { game_id }, options).catch(() => ({ game: undefined }));
    if (game && isCalledOff(game)) return false;
    if (game && (game.phase !== "PHASE_LOBBY" || look === LOOKS)) return !signal.aborted;
    await new Promise((resume) => setTimeout(resume, LOOK_EVERY_MS));
  }
  return false;
}
