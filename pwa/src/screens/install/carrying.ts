import { call } from "../../api/call";
import { player } from "../../api/identity";
import { carriedOver } from "../../api/localHttps";
import { signIn } from "../../features/codes/signIn";
import { chosenLanguage, closestLanguage } from "../../i18n/language";
import { dropFragment, fragment, navigate } from "../../platform/router";

/** Each origin has storage of its own, so the player goes along as a code that works once. */
export async function leaveFor(origin: string): Promise<void> {
  const luggage = new URLSearchParams();
  const playerId = player.value?.id;
  if (playerId) {
    luggage.set("player", playerId);
    luggage.set("code", (await call("CreateTransferCode", {})).code);
  }
  if (chosenLanguage.value) luggage.set("language", chosenLanguage.value);
  carriedOver.value = { origin, playerId };
  location.assign(`${origin}/install#${luggage}`);
}

export async function arrive(): Promise<void> {
  const [playerId, code, language] = ["player", "code", "language"].map(fragment);
  dropFragment();
  if (language) chosenLanguage.value ??= closestLanguage([language]);
  if (!code || playerId === player.value?.id) return;
  // Settings asks before one player replaces another.
  if (player.value) navigate(`/settings#${new URLSearchParams({ code })}`, { replace: true });
  else await signIn(code);
}
