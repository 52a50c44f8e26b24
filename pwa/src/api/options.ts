import { stored } from "../platform/storage";
import { call } from "./call";
import type { GetOptionsResponse } from "./types";

const NONE: GetOptionsResponse = { modes: [], bot_levels: [], colors: [] };

const lastKnown = stored<Record<string, GetOptionsResponse>>("options", {});
const asked = new Set<string>();

/**
 * What a new game on the board can be, and nothing until the server has once said. The first
 * reader makes the app ask. An empty id is the server's default board.
 */
export function optionsOf(boardId = ""): GetOptionsResponse {
  if (!asked.has(boardId)) {
    asked.add(boardId);
    setTimeout(() => ask(boardId));
  }
  return lastKnown.value[boardId] ?? NONE;
}

async function ask(board_id: string): Promise<void> {
  const manner = { anonymous: true, retries: Infinity };
  const options = await call("GetOptions", { board_id }, manner).catch(() => undefined);
  if (options) lastKnown.value = { ...lastKnown.value, [board_id]: options };
  else asked.delete(board_id);
}
