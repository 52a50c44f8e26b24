import { computed, signal } from "@preact/signals";
import { stored } from "../platform/storage";

/** The HTTPS that a host offers under an authority of its own. */
export interface LocalHttps {
  /** The lasting name first, then the address. */
  origins: string[];
  /** The root certificate's name, as a phone lists it. */
  title: string;
  fingerprint: string;
}

/** A name that nobody answers for takes some seconds to fail. */
const CHECK_MS = 6000;

/** The HTTPS origin that this browser went on to, and the player that it took along. */
export const carriedOver = stored<{ origin: string; playerId?: string } | undefined>(
  "carriedOver",
  undefined,
);

const known = signal<LocalHttps | null | undefined>(undefined);
let asking: Promise<LocalHttps | null> | undefined;

/** Null where there is none to move to. The first reader makes the app ask. */
export const localHttps = computed(() => {
  setTimeout(askLocalHttps);
  return known.value;
});

export function askLocalHttps(): Promise<LocalHttps | null> {
  asking ??= fetchOffer().then((offer) => (known.value = offer));
  return asking;
}

async function fetchOffer(): Promise<LocalHttps | null> {
  if (location.protocol !== "http:") return null;
  const offer = await fetch("/local-https.json")
    .then((response) => response.json())
    .catch(() => undefined);
  return offer?.origins?.length ? offer : null;
}

/** The first of these that this device both reaches and trusts. */
export async function firstTrusted(origins: string[]): Promise<string | undefined> {
  const checks = origins.map(answers);
  for (const [index, check] of checks.entries()) {
    if (await check) return origins[index];
  }
  return undefined;
}

async function answers(origin: string): Promise<boolean> {
  const controller = new AbortController();
  const timer = setTimeout(() => controller.abort(), CHECK_MS);
  try {
    await fetch(`${origin}/healthz`, { mode: "no-cors", signal: controller.signal });
    return true;
  } catch {
    return false;
  } finally {
    clearTimeout(timer);
  }
}
