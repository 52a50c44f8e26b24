import type { Drawing } from "../api/drawings/drawing";
import "./tints.css";

/** Which of the style sheet's six tints a continent wears. */
export function tintOf({ continents }: Drawing, continent: string): number {
  return continents.find(({ id }) => id === continent)?.tint ?? 0;
}
