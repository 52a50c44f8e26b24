import { effect, signal } from "@preact/signals";
import { pushOn } from "../platform/notifications";
import { navigate, path } from "../platform/router";

/** A screen's own requests go first: they would compete with a download, and stall a take-over. */
const SETTLE_MS = 1500;

/**
 * Registers the service worker. A new release waits until this tab is at home, and the worker
 * itself until no other tab is open, so an update never interrupts a turn.
 */
export function startServiceWorker(): void {
  if (!("serviceWorker" in navigator) || import.meta.env.DEV) return;
  const workers = navigator.serviceWorker;
  const waiting = signal<ServiceWorker | null>(null);
  const outdated = signal(false);
  let controlled = !!workers.controller;

  workers.addEventListener("controllerchange", () => {
    outdated.value = controlled;
    controlled = true;
  });
  // A notification was tapped.
  workers.addEventListener("message", ({ data }) => {
    if (data?.open && data.open !== path.peek()) navigate(data.open);
  });
  effect(() => {
    if (path.value !== "/") return;
    if (outdated.value) return location.reload();
    const next = waiting.value;
    const timer = setTimeout(() => next?.postMessage("update"), SETTLE_MS);
    return () => clearTimeout(timer);
  });

  const register = async () => {
    const registration = await workers.register("/sw.js");
    const look = () => {
      waiting.value = controlled ? registration.waiting : null;
    };
    const watch = () => registration.installing?.addEventListener("statechange", look);
    registration.addEventListener("updatefound", watch);
    watch();
    look();
    // An installed app may stay open for weeks without a page load.
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden) registration.update().catch(() => undefined);
    });
    if ("setAppBadge" in navigator) {
      void import("../features/badge/keepBadge").then((badge) => badge.keepBadgeCurrent());
    }
    if (pushOn.value || globalThis.Notification?.permission === "granted") {
      (await import("../features/notifications/push")).keepPushCurrent();
    }
  };
  // It fails under an untrusted certificate, and the app works without it.
  setTimeout(() => register().catch(() => undefined), SETTLE_MS);
}
