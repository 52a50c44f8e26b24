import { expect, test, vi } from "vitest";
import { MUTED } from "../platform/muting";

vi.mock("workbox-precaching", () => ({ createHandlerBoundToURL() {}, precacheAndRoute() {} }));
vi.mock("workbox-routing", () => ({ registerRoute() {} }));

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

async function startWorker(windows: object[] = []) {
  const listeners = new Map<string, (event: object) => void>();
  const shown: { title: string }[] = [];
  const openWindow = vi.fn();
  vi.stubGlobal("caches", { has: async () => false, match: async () => undefined });
  vi.stubGlobal("self", {
    addEventListener: listeners.set.bind(listeners),
    clients: { matchAll: async () => windows, openWindow },
    registration: {
      showNotification: (title: string, options: object) => (shown[0] = { title, ...options }),
      getNotifications: async () => shown,
    },
  });
  vi.resetModules();
  await import("./sw");
  const fire = (name: string, event: object) =>
    new Promise((waitUntil) => listeners.get(name)?.({ ...event, waitUntil }));
  return { fire, shown, openWindow };
}

test.each([
  ["YOUR_TURN", "Your turn"],
  ["RULES_CHANGED", "The game has started"],
])("a start that arrives after %s leaves %j on the screen", async (first, title) => {
  const { fire, shown } = await startWorker();
  const push = (kind: string) =>
    fire("push", { data: { json: () => ({ kind: `NOTIFICATION_KIND_${kind}`, names: [] }) } });
  await Promise.all([push(first), push("STARTED")]);
  expect(shown).toMatchObject([{ title }]);
});

test("a tap sends a window to the game wherever it has gone since, and spares a table screen", async () => {
  const tab = (path: string) => ({ url: `https://k${path}`, focus() {}, postMessage: vi.fn() });
  const [table, game] = [tab("/g/G/table"), tab("/g/G")];
  const tabs = [table, game];
  const { fire, openWindow } = await startWorker(tabs);
  const notification = { close() {}, data: { path: "/g/G" } };
  await fire("notificationclick", { notification });
  expect(game.postMessage).toHaveBeenCalledWith({ open: "/g/G" });
  tabs.pop();
  await fire("notificationclick", { notification });
  expect(openWindow.mock.calls).toEqual([["/g/G"]]);
});
