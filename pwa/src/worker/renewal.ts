import { ROUTES } from "../api/routes";
import { keptSubscriber } from "../platform/subscriber";

const PAUSES_MS = [0, 3000, 20_000];

/** Tells the server of the subscription that takes an expired one's place. So does the next start. */
export async function renewSubscription(pushManager: PushManager): Promise<void> {
  const [method, path] = ROUTES.SubscribePush;
  for (const pause of PAUSES_MS) {
    await new Promise((done) => setTimeout(done, pause));
    const subscriber = await keptSubscriber();
    if (!subscriber) return;
    const { token, language, pushKey } = subscriber;
    // If the browser has made the new subscription already, this answers with it.
    const answer = await pushManager
      .subscribe({ userVisibleOnly: true, applicationServerKey: pushKey })
      .then((subscription) => {
        const { endpoint, keys } = subscription.toJSON();
        return fetch(path, {
          method,
          // A proxy that asks for a password needs Authorization for itself.
          headers: { "X-Kamchatka-Token": token, "Content-Type": "application/json" },
          body: JSON.stringify({ endpoint, p256dh: keys?.p256dh, auth: keys?.auth, language }),
        });
      })
      .catch(() => undefined);
    if (answer && answer.status < 500 && answer.status !== 429) return;
  }
}
