/** Parts of the screen that the first move does not need, and that load later. */
import { useEffect } from "preact/hooks";
import { lazyScreen } from "../../design/lazy";
import type { GameSession } from "./session";

const fetchParts = () => import("./deferredParts");

function deferred(name: "Ending" | "EndingActions" | "Menu") {
  const part = lazyScreen(async () => (await fetchParts())[name]);
  return ({ session }: { session: GameSession }) => {
    const { Screen } = part();
    return Screen ? <Screen session={session} /> : null;
  };
}

export const Ending = deferred("Ending");
export const EndingActions = deferred("EndingActions");
export const Menu = deferred("Menu");

/** Ahead of need: by the game's end, an upgrade of the server may have taken these files away. */
export function useDeferredParts(underWay: boolean): void {
  useEffect(() => {
    if (underWay) fetchParts().catch(() => undefined);
  }, [underWay]);
}
