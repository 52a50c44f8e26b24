import { stored } from "../platform/storage";
import { call } from "./call";
import type { GetOptionsResponse } from "./types";

const NONE: GetOptionsResponse = { modes: [], bot_levels: [], colors: [] };
const MOST_KEPT = 50;

const lastKnown = stored<Record<string, GetOptionsResponse>>("options", {});
const asked = new Set<string>();

/**
 * What a new game on the board can be, and nothing until the server has once said. The first
 * reader makes the app ask. An empty id is the server's default board.
 */
export function optionsOf(boardId = ""): GetOptionsResponse {
  if (!asked.has(boardId)) {
    asked.add(boardId);
    setTimeout(() => fetchOptions(boardId, Infinity).catch(() => asked.delete(boardId)));
  }
  return lastKnown.value[boardId] ?? NONE;
}

export async function fetchOptions(board_id: string, retries = 2): Promise<GetOptionsResponse> {
  const options = await call("GetOptions", { board_id }, { anonymous: true, retries });
  const { [board_id]: _, ...others } = lastKnown.value;
  const kept = Object.entries(others).filter(([id], i, all) => !id || all.length - i < MOST_KEPT);
  lastKnown.value = { ...Object.fromEntries(kept), [board_id]: options };
  return options;
}
