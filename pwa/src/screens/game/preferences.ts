import { stored } from "../../platform/storage";

export const SPEEDS = { slow: 1 / 3, normal: 1, fast: 2.5, instant: Number.POSITIVE_INFINITY };

/** How quickly other seats' moves are shown. */
export const pace = stored<keyof typeof SPEEDS>("pace", "normal");

/** The game that is played with hints, if any. */
export const hintedGame = stored("hinted-game", "");
