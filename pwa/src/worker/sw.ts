import "../platform/polyfills/builtIns";
import { createHandlerBoundToURL, precacheAndRoute } from "workbox-precaching";
import { NavigationRoute, registerRoute } from "workbox-routing";
import { refreshBadge } from "../features/badge/badge";
import { MUTED } from "../platform/muting";
import { keptSubscriber } from "../platform/subscriber";
import { keepDefaultDrawing } from "./defaultDrawing";
import { wordNotification } from "./notification";
import { renewSubscription } from "./renewal";

declare const self: ServiceWorkerGlobalScope;

const APP_PATHS = /^\/(g\/.*|new|settings|learn|install)?\/?(\?.*)?$/;

precacheAndRoute(self.__WB_MANIFEST);
registerRoute(
  new NavigationRoute(createHandlerBoundToURL("/index.html"), { allowlist: [APP_PATHS] }),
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

self.addEventListener("push", (event) => {
  if (event.data) event.waitUntil(notify(event.data));
});

async function notify(data: PushMessageData): Promise<void> {
  if (await caches.has(MUTED).catch(() => false)) {
    await (await self.registration.pushManager.getSubscription())?.unsubscribe();
    return;
  }
  const { title, ...options } = wordNotification(data.json());
  const pictures = { icon: "/icons/any-192.png", badge: "/icons/badge.png" };
  await self.registration.showNotification(title, { ...options, ...pictures });
  await refreshBadge((await keptSubscriber())?.token);
}

self.addEventListener("pushsubscriptionchange", (event) => {
  event.waitUntil(renewSubscription(self.registration.pushManager));
});

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openGame(event.notification.data.path));
});

async function openGame(path: string): Promise<void> {
  const open = (await windows()).find((tab) => new URL(tab.url).pathname === path);
  await (open ? open.focus() : self.clients.openWindow(path));
}
