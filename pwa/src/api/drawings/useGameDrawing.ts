import { useLayoutEffect } from "preact/hooks";
import { seenGames } from "../feed/copies";
import type { Game } from "../types";
import { drawingOf, keepDrawing, useDrawing } from "./drawings";
import { drawingInView } from "./inView";
import { DEFAULT_BOARD } from "./kept";

/** Loads the game's drawing, names the page's places by it, and keeps it for offline use. */
export function useGameDrawing(id: string, game: Game | undefined) {
  // Before the game has arrived, its likeliest drawing is fetched alongside.
  if (!game) drawingOf(seenGames.peek().find((seen) => seen.id === id)?.board_id || DEFAULT_BOARD);
  const boardId = game && (game.rules?.board_id || DEFAULT_BOARD);
  const { drawing, error, retry } = useDrawing(boardId);
  const started = game?.phase !== "PHASE_LOBBY";
  // Set while rendering, so that the screen below has the names from its first picture.
  if (drawingInView.peek() !== drawing) drawingInView.value = drawing;
  useLayoutEffect(() => {
    if (boardId && started) keepDrawing(boardId);
  }, [boardId, started]);
  return { drawing, error, retry };
}
