import { effect, untracked } from "@preact/signals";
import { call } from "../../api/call";
import { credentials, departures } from "../../api/credentials";
import { ensurePlayer, player } from "../../api/identity";
import { language } from "../../i18n/language";
import { pushOn, silence, unmute } from "../../platform/notifications";
import { keepSubscriber } from "../../platform/subscriber";

export function canPush(): boolean {
  return "serviceWorker" in navigator && "PushManager" in window && "Notification" in window;
}

/** Asks for leave to notify, and subscribes. False if the player or the browser says no. */
export async function enablePush(): Promise<boolean> {
  // First, since Safari only asks as the direct result of a tap.
  if ((await Notification.requestPermission()) !== "granted") return false;
  await ensurePlayer();
  await unmute();
  keepPushCurrent();
  pushOn.value = await subscribe();
  return true;
}

export async function disablePush(): Promise<void> {
  if (player.value) await call("UnsubscribePush", {});
  pushOn.value = false;
  await silence();
}

let keeping = false;

/** Tells the server again at each start, and when the player, the language or the permission changes. */
export function keepPushCurrent(): void {
  if (keeping) return;
  keeping = true;
  let told = true;
  const tell = async () => {
    if (!player.peek() || !pushOn.peek() || !checkPermission()) return;
    told = await subscribe().catch(() => false);
  };
  effect(() => {
    if (player.value && language.value) void untracked(tell);
  });
  const look = () => checkPermission() && !told && tell();
  addEventListener("online", look);
  addEventListener("focus", look);
  document.addEventListener("visibilitychange", look);
  navigator.permissions?.query({ name: "notifications" }).then(
    (status) => status.addEventListener("change", look),
    () => undefined,
  );
}

/** Turns notifications off, on the server too, if the browser has taken its permission back. */
function checkPermission(): boolean {
  const allowed = canPush() && Notification.permission === "granted";
  if (!allowed && pushOn.peek()) {
    pushOn.value = false;
    disablePush().catch(() => undefined);
  }
  return allowed;
}

/** False if the player left the browser meanwhile. */
async function subscribe(): Promise<boolean> {
  const before = departures.peek();
  const stayed = () => departures.peek() === before;
  await navigator.serviceWorker.register("/sw.js");
  const { pushManager } = await navigator.serviceWorker.ready;
  const { push_key } = await call("GetServer", {});
  const options = { userVisibleOnly: true, applicationServerKey: push_key };
  const subscription = await pushManager.subscribe(options).catch(async () => {
    // A subscription under the key of an earlier server at this address is in the way.
    await (await pushManager.getSubscription())?.unsubscribe();
    return pushManager.subscribe(options);
  });
  const { endpoint, keys } = subscription.toJSON();
  const { p256dh, auth } = keys ?? {};
  if (stayed()) await call("SubscribePush", { endpoint, p256dh, auth, language: language.peek() });
  const token = credentials.peek()?.token;
  if (token && stayed())
    await keepSubscriber({ token, language: language.peek(), pushKey: push_key });
  if (!stayed()) await silence();
  return stayed();
}
