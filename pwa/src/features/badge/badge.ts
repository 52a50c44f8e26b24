/** The number on the app's icon. The page and the service worker both run this. */
import { clear, createStore, get, set } from "idb-keyval";
import type { ListGamesResponse } from "../../api/types";

const MOST_COUNTED = 99;

/** A worker cannot read `localStorage`, so the page lends it the token through a database. */
const lending = createStore("kamchatka.1.badge", "token");

export async function showBadge(count: number): Promise<void> {
  await navigator.setAppBadge?.(count).catch(() => undefined);
}

/** Counts the games that wait for the token's player. Without an answer the badge stays. */
export async function refreshBadge(token: string | undefined): Promise<void> {
  if (!token || !navigator.setAppBadge) return;
  const ask = (filter: string) =>
    fetch(`/v1/games?${filter}=true&page_size=${MOST_COUNTED}`, {
      headers: { Authorization: `Bearer ${token}` },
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

export async function lendToken(token: string | undefined): Promise<void> {
  await (token ? set("token", token, lending) : clear(lending));
}

export async function lentToken(): Promise<string | undefined> {
  try {
    return await get<string>("token", lending);
  } catch {
    // Storage is forbidden.
    return undefined;
  }
}
