import { DEFAULT_BOARD, keep } from "../api/drawings/kept";

/**
 * Release 1 stored games without their drawing. If it cannot be fetched, this throws and the
 * worker is not installed, so the release that can open those games stays for now.
 */
export async function keepDefaultDrawing(): Promise<void> {
  const response = await fetch(`/v1/boards/${DEFAULT_BOARD}/drawing`);
  // A members-only server gives it only to the page, which has the token and keeps it too.
  if (response.status === 401) return;
  if (!response.ok) throw new Error(`The drawing was refused with ${response.status}.`);
  await keep(DEFAULT_BOARD, (await response.json()).drawing);
}
