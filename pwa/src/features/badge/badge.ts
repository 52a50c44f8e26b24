/** The number on the app's icon. The page and the service worker both run this. */
import type { ListGamesResponse } from "../../api/types";

const MOST_COUNTED = 99;

export async function showBadge(count: number): Promise<void> {
  await navigator.setAppBadge?.(count).catch(() => undefined);
}

/** Counts the games that wait for the token's player. Without an answer the badge stays. */
export async function refreshBadge(token: string | undefined): Promise<void> {
  if (!token || !navigator.setAppBadge) return;
  const ask = (filter: string) =>
    fetch(`/v1/games?${filter}=true&page_size=${MOST_COUNTED}`, {
      // A proxy that asks for a password needs Authorization for itself.
      headers: { "X-Kamchatka-Token": token },
    });
  try {
    let response = await ask("needs_me");
    // Release 1 has only the older filter.
    if (response.status === 400) response = await ask("waiting_for_me");
    if (response.status === 401) await showBadge(0);
    if (response.ok) await showBadge(((await response.json()) as ListGamesResponse).games.length);
  } catch {
    // Offline.
  }
}
