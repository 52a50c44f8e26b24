import { type RequestOptions, request } from "./request";

/** A stream's first event is sent at once. */
const PATIENCE_MS = 2000;
const HEAD_START_MS = 500;

/**
 * Tells a proxy that holds a stream back from a slow server or line. HEAD costs the server the
 * same as the stream, but its answer ends: if only that one gets through, the stream is held.
 */
export class Doubt {
  private timer?: ReturnType<typeof setTimeout>;
  private settled = false;

  constructor(
    private readonly url: string,
    private readonly options: RequestOptions,
    private readonly onHeldBack: () => void,
  ) {
    this.postpone();
  }

  /** Part of the first event has come. */
  postpone(): void {
    this.after(PATIENCE_MS, async () => {
      const { timer } = this;
      const answer = await request(this.url, { ...this.options, method: "HEAD" }).catch(() => {});
      if (answer && timer === this.timer) this.after(HEAD_START_MS, this.onHeldBack);
    });
  }

  /** An event has come, or the stream is over. */
  settle(): void {
    this.settled = true;
    clearTimeout(this.timer);
  }

  private after(ms: number, act: () => void): void {
    clearTimeout(this.timer);
    if (!this.settled) this.timer = setTimeout(act, ms);
  }
}
