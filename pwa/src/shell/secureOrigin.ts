import { player } from "../api/identity";
import { askLocalHttps, carriedOver, firstTrusted } from "../api/localHttps";
import { path } from "../platform/router";

/**
 * Invitations are plain http, so that anyone can open them. A device that trusts the host's
 * authority goes on to HTTPS, where its player is, unless that would leave a player behind.
 */
export async function preferSecureOrigin(): Promise<void> {
  if (isSecureContext || !mayLeave()) return;
  const origins = (await askLocalHttps())?.origins ?? [];
  const before = origins.filter((origin) => origin === carriedOver.value?.origin);
  const origin = await firstTrusted(before.length ? before : origins);
  if (origin && mayLeave()) {
    location.replace(origin + location.pathname + location.search + location.hash);
  }
}

function mayLeave(): boolean {
  const id = player.value?.id;
  return path.value !== "/install" && (!id || id === carriedOver.value?.playerId);
}
