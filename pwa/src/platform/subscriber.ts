/** What the worker needs to renew a subscription and count for the badge. It cannot read `localStorage`. */
export interface Subscriber {
  token: string;
  language: string;
  pushKey: string;
}

const CACHE = "kamchatka.1.subscriber";
const ENTRY = "/subscriber";

/** If storage is full, a subscription is still renewed at the app's next start. */
export async function keepSubscriber(subscriber: Subscriber): Promise<void> {
  const entry = new Response(JSON.stringify(subscriber));
  await caches
    .open(CACHE)
    .then((cache) => cache.put(ENTRY, entry))
    .catch(() => undefined);
}

export async function keptSubscriber(): Promise<Subscriber | undefined> {
  const entry = await caches.match(ENTRY, { cacheName: CACHE }).catch(() => undefined);
  return entry?.json();
}

export async function forgetSubscriber(): Promise<void> {
  await globalThis.caches?.delete(CACHE).catch(() => undefined);
}
