import { drawingOf } from "../../api/drawings/drawings";
import { DEFAULT_BOARD } from "../../api/drawings/kept";
import { nameOf } from "../../i18n/names";
import { listedBoards } from "./ownBoards";

export function summaryOf(boardId: string) {
  return listedBoards.value.find(({ id }) => id === boardId);
}

/** Until the drawing of someone else's board has come, its id says nearly the same. */
export function boardName(boardId: string): string {
  const named = summaryOf(boardId) ?? drawingOf(boardId);
  return named ? nameOf(named) : boardId.replace(/-.*/, "").replaceAll("_", " ");
}

/** Empty for the world, which goes without saying. */
export function otherBoardName(boardId: string | undefined): string {
  return boardId && boardId !== DEFAULT_BOARD ? boardName(boardId) : "";
}
