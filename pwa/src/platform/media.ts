import { mediaSignal } from "./preferences";

/** There is room for the panels beside the map. game.css has the same bounds. */
export const wide = mediaSignal("(min-width: 1000px) and (min-height: 560px)");
