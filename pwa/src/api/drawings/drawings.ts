import type { Drawing } from "./drawing";
import world from "./world.json";

/** JSON has no tuples, hence the cast. */
const DRAWINGS = new Map([["world", world as unknown as Drawing]]);

/** Undefined while this device has no drawing of the board. */
export function drawingOf(boardId: string): Drawing | undefined {
  return DRAWINGS.get(boardId);
}
