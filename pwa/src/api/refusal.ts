import type { Reason } from "./types";

/** The server's "no". An unreachable server counts as SERVER_UNAVAILABLE. */
export class Refusal extends Error {
  constructor(
    readonly reason: Reason,
    readonly detail = "",
    readonly metadata: Record<string, string | number> = {},
  ) {
    super(detail || reason);
  }

  /** The same request may succeed later. */
  get passing(): boolean {
    return this.outage || this.reason === "SERVER_BUSY";
  }

  /** A busy server is not one: moves go on. */
  get outage(): boolean {
    return this.reason === "SERVER_UNAVAILABLE" || this.reason === "STORE_UNAVAILABLE";
  }
}

export function refused(error: unknown, ...reasons: Reason[]): error is Refusal {
  return error instanceof Refusal && reasons.includes(error.reason);
}

export async function readRefusal(response: Response): Promise<Refusal> {
  const problem = await response.json().catch(() => undefined);
  if (problem?.reason) return new Refusal(problem.reason, problem.detail, problem.metadata);
  // No reason: a proxy answered in the gateway's place.
  return new Refusal(response.status === 413 ? "TOO_LARGE" : "SERVER_UNAVAILABLE");
}
