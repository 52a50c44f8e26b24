/** The boards that the server lists for this player, and the two ways of adding one. */
import { signal } from "@preact/signals";
import { call } from "../../api/call";
import { ensurePlayer } from "../../api/identity";
import { refused } from "../../api/refusal";
import { request, withQuery } from "../../api/request";
import type { Board, BoardSummary, ImportBoardResponse } from "../../api/types";
import { stored } from "../../platform/storage";

/** As the server last listed them: the built-in ones, and then the player's, newest first. */
export const listedBoards = stored<BoardSummary[]>("boards", []);
/** The server is of release 1. */
export const onlyTheWorld = signal(false);

let asked = 0;

export async function refreshBoards(): Promise<void> {
  const mine = ++asked;
  try {
    const { boards } = await call("ListBoards", {});
    if (mine === asked) listedBoards.value = boards;
    onlyTheWorld.value = false;
  } catch (error) {
    // After any other failure the last list will do.
    if (refused(error, "ROUTE_NOT_FOUND")) onlyTheWorld.value = true;
  }
}

/** Not by `call`, which takes a wait of some seconds for a bad connection. */
async function make(url: string, body: Blob | string, signal: AbortSignal) {
  await ensurePlayer();
  const response = await request(url, { method: "POST", body, signal });
  const made = await response.json();
  await refreshBoards();
  return made;
}

export async function generateBoard(
  territories: number,
  seed: string,
  signal: AbortSignal,
): Promise<Board> {
  return (await make("/v1/boards/generate", JSON.stringify({ territories, seed }), signal)).board;
}

export function importBoard(file: File, signal: AbortSignal): Promise<ImportBoardResponse> {
  return make(withQuery("/v1/boards/import", { file_name: file.name }), file, signal);
}
