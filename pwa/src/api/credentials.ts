import { batch, effect, signal } from "@preact/signals";
import { forgetAllBut, stored } from "../platform/storage";
import { forgetSightings } from "./feed/sightings";
import type { Player } from "./types";

/** What belongs to the device. All else that is stored is the player's, and goes with it. */
const DEVICE_KEYS = [
  "theme",
  "sound",
  "vibration",
  "language",
  "pace",
  "botLevel",
  "server",
  "options",
  "proxy",
  "membersOnly",
  "screen",
  "signInId",
];

export interface Credentials {
  player: Player;
  token: string;
}

export const credentials = stored<Credentials | undefined>("session", undefined);

/** The server has ended this browser's token, and the player has not yet been told. */
export const signedOut = stored("signedOut", false);

/** How often this page has seen a player leave the browser, from this tab or from another. */
export const departures = signal(0);

let present: string | undefined;
effect(() => {
  const id = credentials.value?.player.id;
  if (present && present !== id) departures.value = departures.peek() + 1;
  present = id;
});

/** Makes the browser that player's, or nobody's. */
export function become(next: Credentials | undefined): void {
  const former = credentials.peek()?.player.id;
  batch(() => {
    if (former && former !== next?.player.id) {
      forgetAllBut(["session", ...DEVICE_KEYS]);
      forgetSightings();
    }
    credentials.value = next;
    signedOut.value = false;
  });
}
