import { bannedToken, membersOnly, screenToken, spectatorToken } from "./admission";
import { reportDown, reportUp } from "./connection";
import { become, credentials, signedOut } from "./credentials";
import { Refusal, readRefusal } from "./refusal";
import { addToken } from "./tokenHeader";

export interface RequestOptions extends Pick<RequestInit, "method" | "body" | "signal"> {
  /** Ask as a spectator, whoever is signed in. */
  anonymous?: boolean;
}

/** One try of one HTTP request. Anything but success is thrown as a Refusal. */
export async function request(url: string, options: RequestOptions = {}): Promise<Response> {
  const { anonymous, ...init } = options;
  const own = credentials.peek()?.token;
  const token = anonymous ? spectatorToken.peek() : own;
  const headers = new Headers();
  addToken(headers, token);
  if (init.body) headers.set("Content-Type", "application/json");

  const response = await fetch(url, { ...init, headers, cache: "no-store" }).catch(() => {
    throw new Refusal("SERVER_UNAVAILABLE");
  });
  if (response.ok) {
    reportUp();
    return response;
  }
  const refusal = await readRefusal(response);
  if (refusal.outage) reportDown();
  else reportUp();
  if (refusal.metadata.members_only) {
    membersOnly.value = true;
    if (anonymous && !token && spectatorToken.peek()) return request(url, options);
  }
  if (token && !own && ["BANNED", "TOKEN_INVALID"].includes(refusal.reason)) screenToken.value = "";
  if (token && own && refusal.reason === "BANNED") bannedToken.value = own;
  if (refusal.reason === "TOKEN_INVALID" && token && own && credentials.peek()?.token === own) {
    become(undefined);
    signedOut.value = true;
  }
  throw refusal;
}

export function withQuery(path: string, fields: Record<string, unknown>): string {
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(fields)) {
    if (value !== undefined && value !== "") query.set(name, String(value));
  }
  const text = query.toString();
  return text ? `${path}?${text}` : path;
}
