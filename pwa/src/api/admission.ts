/** What this browser knows of being let in. */
import { computed, signal } from "@preact/signals";
import { stored } from "../platform/storage";
import { credentials } from "./credentials";

/** The server answers nobody without a token. */
export const membersOnly = stored("membersOnly", false);

/** A TV's, with which it can only watch. */
export const screenToken = stored("screen", "");

/** The last token that the server has called banned. */
export const bannedToken = signal("");

export const banned = computed(() => credentials.value?.token === bannedToken.value);

/** What gets a spectator's answer out of a members-only server. */
export const spectatorToken = computed(() => {
  if (!membersOnly.value) return undefined;
  return credentials.value ? `spectator.${credentials.value.token}` : screenToken.value;
});
