import { screenToken } from "../../api/admission";
import { call } from "../../api/call";
import { become, credentials } from "../../api/credentials";
import { deviceName } from "../../api/identity";
import { randomHex } from "../../api/random";
import { Refusal, refused } from "../../api/refusal";
import { stored } from "../../platform/storage";

/** The id of a sign-in that got no answer. With it a spent code works again, also after a reload. */
export const unansweredSignIn = stored("signInId", "");

/** Becomes the player that a transfer code or a recovery key belongs to, or a TV that is let in. */
export async function signIn(code: string): Promise<void> {
  const earlier = unansweredSignIn.value;
  unansweredSignIn.value ||= randomHex();
  const asked = { code, device_name: deviceName() };
  const repeatable = {
    ...asked,
    request_id: unansweredSignIn.value,
    former_token: credentials.peek()?.token,
  };
  const next = await call("SignIn", repeatable, { anonymous: true }).catch((error: unknown) => {
    if (error instanceof Refusal && !error.passing) unansweredSignIn.value = earlier;
    if (!refused(error, "UNKNOWN_FIELD")) throw error;
    // A server of release 1 knows neither field, and cannot be asked twice.
    return call("SignIn", { ...asked, request_id: "" }, { anonymous: true, retries: 0 });
  });
  unansweredSignIn.value = "";
  if (next.screen) screenToken.value = next.token;
  else become({ player: next.player, token: next.token });
}
