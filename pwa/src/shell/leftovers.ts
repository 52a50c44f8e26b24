import { effect, untracked } from "@preact/signals";
import { credentials, departures } from "../api/credentials";
import { keepOnly } from "../api/drawings/kept";
import { tidyCopies } from "../api/feed/copies";
import { dismissConfirmation } from "../design/confirm";
import { pushOn, silence } from "../platform/notifications";
import { stored } from "../platform/storage";

/** Unset by release 1, and from a player's leaving until all that it left is gone. */
const tidy = stored("tidy", false);

/** Removes what a former player left outside `localStorage`, and tries again until it has. */
export function clearLeftovers(): void {
  const resume = () => tidy.peek() || clear();
  addEventListener("online", resume);
  void resume();
  effect(() => {
    if (departures.value > 0) untracked(seeOff);
  });
}

function seeOff(): void {
  dismissConfirmation();
  keepOnly([]).catch(() => undefined);
  navigator.clearAppBadge?.().catch(() => undefined);
  void clear();
}

async function clear(): Promise<void> {
  const round = departures.peek();
  if (!credentials.peek()) pushOn.value = false;
  const outcomes = await Promise.allSettled([tidyCopies(), pushOn.peek() || silence()]);
  if (round === departures.peek()) {
    tidy.value = outcomes.every(({ status }) => status === "fulfilled");
  }
}
