/** Parts of the screen that the first move does not need, and that load later. */
import { useEffect } from "preact/hooks";
import { Button } from "../../design/Button";
import { lazyScreen } from "../../design/lazy";
import type { GameSession } from "./session";
import { t } from "./text";

const fetchParts = () => import("./deferredParts");

function deferred(name: keyof Awaited<ReturnType<typeof fetchParts>>) {
  const part = lazyScreen(async () => (await fetchParts())[name]);
  return ({ session }: { session: GameSession }) => {
    const { Screen, failed } = part();
    // The ending lies on the map, and its actions in the dock make the same offer.
    if (failed && name !== "Ending") {
      return <Button onClick={() => location.reload()}>{t("notLoaded")}</Button>;
    }
    return Screen ? <Screen session={session} /> : null;
  };
}

export const Ending = deferred("Ending");
export const EndingActions = deferred("EndingActions");
export const GameChat = deferred("GameChat");
export const Goal = deferred("Goal");
export const Hand = deferred("Hand");
export const Log = deferred("Log");
export const Menu = deferred("Menu");
export const Seats = deferred("Seats");
export const Territories = deferred("Territories");

/** Ahead of need: by the game's end, an upgrade of the server may have taken these files away. */
export function useDeferredParts(underWay: boolean): void {
  useEffect(() => {
    if (underWay) fetchParts().catch(() => undefined);
  }, [underWay]);
}
