import { computed } from "@preact/signals";
import { stored } from "../platform/storage";
import { membersOnly } from "./admission";
import { call } from "./call";
import type { GetServerResponse } from "./types";

const FOLLOW_MS = 15_000;

const lastKnown = stored<GetServerResponse | undefined>("server", undefined);
let asked = false;

/** What the server says of itself. The first reader makes the app ask. */
export const server = computed(() => {
  if (!asked) {
    asked = true;
    setTimeout(askServer);
  }
  return lastKnown.value;
});

async function askServer(): Promise<void> {
  const options = { anonymous: true, retries: Infinity };
  lastKnown.value = await call("GetServer", {}, options).catch(() => lastKnown.value);
  membersOnly.value = !!lastKnown.value?.members_only;
  // A numeric address can change while the host's own browser, at another, shows its QR code.
  const url = publicUrl();
  if (url !== location.origin && /^[\d.]+$/.test(new URL(url).hostname)) {
    setTimeout(askServer, FOLLOW_MS);
  }
}

/** The address that other devices can reach, which `localhost` in the host's browser is not. */
export function publicUrl(): string {
  return (server.value?.public_url || location.origin).replace(/\/$/, "");
}

export function gameLink(id: string): string {
  return `${publicUrl()}/g/${id}`;
}

/** A code in groups that are easy to read aloud. */
export function formatCode(code: string): string {
  const bare = code.replace(/[\s-]/g, "");
  return bare.match(bare.length % 5 === 0 ? /.{5}/g : /.{1,4}/g)?.join("-") ?? code;
}
