import "../platform/polyfills/builtIns";
import { createHandlerBoundToURL, precacheAndRoute } from "workbox-precaching";
import { registerRoute } from "workbox-routing";
import { refreshBadge } from "../features/badge/badge";
import { isAppPath } from "../platform/addresses";
import { MUTED } from "../platform/muting";
import { keptSubscriber } from "../platform/subscriber";
import { keepDefaultDrawing } from "./defaultDrawing";
import { wordNotification } from "./notification";
import { renewSubscription } from "./renewal";

declare const self: ServiceWorkerGlobalScope;

precacheAndRoute(self.__WB_MANIFEST);
registerRoute(
  ({ request, url }) => request.mode === "navigate" && isAppPath(url.pathname),
  createHandlerBoundToURL("/index.html"),
);

const windows = () => self.clients.matchAll({ type: "window", includeUncontrolled: true });

// Where the browser can, moves and streams go straight to the network, without waking the worker.
self.addEventListener(
  "install",
  (event: ExtendableEvent & { addRoutes?(rule: object): unknown }) => {
    event.addRoutes?.({ condition: { urlPattern: "/v1/*" }, source: "network" });
  },
);

self.addEventListener("install", (event) => event.waitUntil(keepDefaultDrawing()));

self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

self.addEventListener("message", (event) => {
  if (event.data === "update") event.waitUntil(takeOverIfAlone(event.source));
});

/** A client's `url` may be the one it was loaded at, so any other open tab holds the update back. */
async function takeOverIfAlone(asking: ExtendableMessageEvent["source"]): Promise<void> {
  const others = (await windows()).filter(
    (tab) => !(asking && "id" in asking && tab.id === asking.id),
  );
  if (!others.length) await self.skipWaiting();
}

/** One push at a time, since each looks at what the one before has shown. */
let lastPush: Promise<unknown> = Promise.resolve();

self.addEventListener("push", (event) => {
  const { data } = event;
  if (!data) return;
  const shown = lastPush.then(() => notify(data));
  lastPush = shown.catch(() => undefined);
  event.waitUntil(shown.then(async () => refreshBadge((await keptSubscriber())?.token)));
});

async function notify(data: PushMessageData): Promise<void> {
  if (await caches.has(MUTED).catch(() => false)) {
    await (await self.registration.pushManager.getSubscription())?.unsubscribe();
    return;
  }
  const message = data.json();
  let worded = wordNotification(message);
  if (message.kind === "NOTIFICATION_KIND_STARTED") {
    const [shown] = (await self.registration.getNotifications?.({ tag: worded.tag })) ?? [];
    // Browsers demand a notification for every push, so the newer one is shown again, in silence.
    if (shown?.data?.outranksStart) {
      worded = {
        ...worded,
        title: shown.title,
        body: shown.body,
        data: shown.data,
        renotify: false,
      };
    }
  }
  const { title, ...options } = worded;
  const pictures = { icon: "/icons/any-192.png", badge: "/icons/badge.png" };
  await self.registration.showNotification(title, { ...options, ...pictures });
}

self.addEventListener("pushsubscriptionchange", (event) => {
  event.waitUntil(renewSubscription(self.registration.pushManager));
});

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openGame(event.notification.data.path));
});

/** A window's `url` may be only where it was loaded, so it is always told where to go. */
async function openGame(path: string): Promise<void> {
  const at = (tab: Client) => new URL(tab.url).pathname;
  const tabs = (await windows()).filter((tab) => isAppPath(at(tab)) && !at(tab).endsWith("/table"));
  const open = tabs.find((tab) => at(tab) === path) ?? tabs[0];
  open?.postMessage({ open: path });
  await (open ? open.focus() : self.clients.openWindow(path));
}
