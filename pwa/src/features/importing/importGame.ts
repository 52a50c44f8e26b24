import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { awaited } from "../../api/connection";
import { ensurePlayer } from "../../api/identity";
import { request } from "../../api/request";
import type { Game, ImportGameResponse } from "../../api/types";

/** More than a server takes, so a video picked by mistake is not read whole. */
const MOST_HASHED = 64 << 20;

/** The request id comes from the content, so the same file gives the same game. */
export async function importGame(file: Blob): Promise<Game> {
  await ensurePlayer();
  const content = new Uint8Array(await file.slice(0, MOST_HASHED).arrayBuffer());
  const url = `/v1/games/import?request_id=${bytesToHex(sha256(content)).slice(0, 32)}`;
  const response = await awaited(request(url, { method: "POST", body: file }));
  const imported: ImportGameResponse = await response.json();
  return imported.game;
}
