import { awaited, backOff, reportDown } from "./connection";
import { randomHex } from "./random";
import { Refusal } from "./refusal";
import { type RequestOptions, request, withQuery } from "./request";
import { ROUTES } from "./routes";
import type { Calls, Sparse } from "./types";

const FIRST_TRY_MS = 8000;
/** The server works these out when asked, so a long wait says nothing of the connection. */
const LABORIOUS: readonly (keyof Calls)[] = [
  "GetAnalysis",
  "GetOverview",
  "GetReview",
  "GradeTurn",
  "ListAllGames",
  "RemoveBoard",
  "TakeHint",
];
const LABOUR_MS = 120_000;
const DEFAULT_RETRIES = 4;
/** A busy server asks for two seconds, which is the pause after this many failures. */
const BUSY_HEAD_START = 3;

export interface CallOptions extends Pick<RequestOptions, "signal" | "anonymous"> {
  /** How often to try again while the server cannot be reached. */
  retries?: number;
}

/** Calls an RPC over REST. Every try of one call carries the same request id, unless that is empty. */
export async function call<Name extends keyof Calls>(
  name: Name,
  message: Sparse<Calls[Name]["request"]>,
  options: CallOptions = {},
): Promise<Calls[Name]["response"]> {
  const [method, template, hasRequestId] = ROUTES[name];
  const fields: Record<string, unknown> = { ...(message as object) };
  if (hasRequestId) fields.request_id ??= randomHex();
  if (fields.request_id === "") delete fields.request_id;
  const path = template.replace(/\{(\w+)\}/g, (_, field: string) => {
    const value = encodeURIComponent(String(fields[field]));
    delete fields[field];
    return value;
  });
  const hasBody = method !== "GET" && method !== "DELETE";
  const url = hasBody ? path : withQuery(path, fields);
  const body = hasBody ? JSON.stringify(fields) : undefined;
  const safeToRepeat = hasRequestId || method !== "POST";
  const { retries = safeToRepeat ? DEFAULT_RETRIES : 0, ...rest } = options;

  for (let failures = 0; ; failures++) {
    try {
      if (LABORIOUS.includes(name))
        return await readJson(url, { ...rest, method, body }, LABOUR_MS);
      // Each try may take longer, so that a large answer gets through a slow line in the end.
      const limit = FIRST_TRY_MS * Math.min(failures + 1, 8);
      return await awaited(readJson(url, { ...rest, method, body }, limit));
    } catch (error) {
      if (options.signal?.aborted || !(error instanceof Refusal && error.passing)) throw error;
      if (error.outage) reportDown();
      if (failures >= retries) throw error;
      await backOff(error.outage ? failures : failures + BUSY_HEAD_START);
    }
  }
}

async function readJson(url: string, options: RequestOptions, limitMs: number) {
  options.signal?.throwIfAborted();
  const controller = new AbortController();
  const abort = () => controller.abort();
  const timer = setTimeout(abort, limitMs);
  options.signal?.addEventListener("abort", abort);
  try {
    const response = await request(url, { ...options, signal: controller.signal });
    return await response.json().catch(() => {
      throw new Refusal("SERVER_UNAVAILABLE");
    });
  } finally {
    clearTimeout(timer);
    options.signal?.removeEventListener("abort", abort);
  }
}
