import { MUTED } from "./muting";
import { stored } from "./storage";

export const pushOn = stored("push", false);

/** Ends the browser's push subscription without the server's help, and closes what it showed. */
export async function silence(): Promise<void> {
  const registration = await navigator.serviceWorker?.getRegistration();
  const subscription = await registration?.pushManager?.getSubscription();
  // A push may be on its way, and a browser may fail to unsubscribe while it is offline.
  if (subscription) await caches.open(MUTED).catch(() => undefined);
  for (const shown of (await registration?.getNotifications?.()) ?? []) shown.close();
  await subscription?.unsubscribe();
}

/** Comes before subscribing: a subscription that was silenced may still be another player's. */
export async function unmute(): Promise<void> {
  if (!(await caches.has(MUTED))) return;
  await silence();
  await caches.delete(MUTED);
}
