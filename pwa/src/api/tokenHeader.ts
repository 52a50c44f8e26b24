import { stored } from "../platform/storage";

/** Until it is known, the header that works either way is used. */
const proxy = stored<"password" | "open">("proxy", "password");

/**
 * A proxy that asks for a password needs Authorization for itself. Elsewhere the token stays in
 * that header, which proxies know to keep out of their logs.
 */
export function addToken(headers: Headers, token: string | undefined): void {
  if (proxy.peek() === "password") headers.set("X-Kamchatka-Token", token ?? "");
  else if (token) headers.set("Authorization", `Bearer ${token}`);
}

/** Without credentials, a proxy's refusal opens no dialog. */
export async function lookForPassword(): Promise<void> {
  const asking = { method: "HEAD", credentials: "omit", redirect: "manual" } as const;
  const response = await fetch("/v1/server", asking).catch(() => undefined);
  if (response && response.status < 500) proxy.value = response.ok ? "open" : "password";
}
