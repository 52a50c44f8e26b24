import { expect, test, vi } from "vitest";
import { MUTED } from "../platform/muting";

vi.mock("workbox-precaching", () => ({ createHandlerBoundToURL() {}, precacheAndRoute() {} }));
vi.mock("workbox-routing", () => ({ NavigationRoute: class {}, registerRoute() {} }));

test("a muted worker shows no push, and ends the subscription that brought it", async () => {
  const listeners = new Map<string, (event: object) => void>();
  const [showNotification, unsubscribe] = [vi.fn(), vi.fn()];
  const pushManager = { getSubscription: async () => ({ unsubscribe }) };
  const names = new Set<string>();
  vi.stubGlobal("caches", {
    has: async (name: string) => names.has(name),
    match: async () => undefined,
  });
  vi.stubGlobal("self", {
    addEventListener: listeners.set.bind(listeners),
    registration: { showNotification, pushManager },
  });
  await import("./sw");
  const data = { json: () => ({ kind: "NOTIFICATION_KIND_YOUR_TURN", names: [] }) };
  const push = () => new Promise((waitUntil) => listeners.get("push")?.({ data, waitUntil }));

  await push();
  expect(unsubscribe).not.toHaveBeenCalled();
  names.add(MUTED);
  await push();
  expect(showNotification).toHaveBeenCalledOnce();
  expect(unsubscribe).toHaveBeenCalledOnce();
});
