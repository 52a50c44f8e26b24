import { awaited } from "./connection";
import { ensurePlayer } from "./identity";
import { request } from "./request";
import type { Game, ImportGameResponse } from "./types";

export function exportUrl(gameId: string): string {
  return `/v1/games/${gameId}/export`;
}

export async function importGame(file: Blob): Promise<Game> {
  await ensurePlayer();
  const response = await awaited(request("/v1/games/import", { method: "POST", body: file }));
  const imported: ImportGameResponse = await response.json();
  return imported.game;
}
