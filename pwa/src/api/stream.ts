import { createParser } from "eventsource-parser";
import { awaited, backOff, reportDown, reportServerTime } from "./connection";
import { Doubt } from "./doubt";
import { Refusal, refused } from "./refusal";
import { request } from "./request";

/** The server sends something at least every 15 s. */
const SILENCE_MS = 20_000;
const WAKE_EVENTS = ["visibilitychange", "pageshow", "online", "offline"];

/** A proxy holds streams back, so this page reads them by long polling. */
let heldBack = false;

export interface Listener<Message> {
  /** Asked anew for every connection, so that it resumes where the last one ended. */
  url(): string;
  anonymous?: boolean;
  onMessage(message: Message): void;
  /** The stream rests until it is reopened. */
  onRefusal(refusal: Refusal): void;
}

/**
 * Server-sent events that reconnect by themselves. A hidden tab holds no connection, since a
 * browser has only six to a host, and iOS would kill it while still reporting it open.
 */
export class Stream<Message extends { time?: string }> {
  private current?: AbortController;
  private closed = false;
  private heard = false;

  constructor(private readonly listener: Listener<Message>) {
    for (const event of WAKE_EVENTS) addEventListener(event, this.wake);
    this.reopen();
  }

  readonly reopen = (): void => {
    this.current?.abort();
    if (this.closed || document.hidden) return;
    this.current = new AbortController();
    void this.follow(this.current.signal);
  };

  /** A page that has just loaded is "shown" too, and its connection is as good as a new one. */
  private readonly wake = (event: Event): void => {
    if (event.type !== "pageshow" || (event as PageTransitionEvent).persisted) this.reopen();
  };

  close(): void {
    this.closed = true;
    for (const event of WAKE_EVENTS) removeEventListener(event, this.wake);
    this.current?.abort();
  }

  private async follow(ended: AbortSignal): Promise<void> {
    let failures = 0;
    while (!ended.aborted) {
      const opened = Date.now();
      const error = await this.read(ended).catch((error: unknown) => error);
      if (ended.aborted) return;
      // A stream that has worked is worth more tries, such as while its own dead twins count.
      const retriable = this.heard && refused(error, "RATE_LIMITED", "LIMIT_REACHED", "INTERNAL");
      if (error instanceof Refusal && !error.passing && !retriable) {
        return this.listener.onRefusal(error);
      }
      if (error && !refused(error, "SERVER_BUSY")) reportDown();
      failures = Date.now() - opened > 5000 ? 0 : failures + 1;
      await backOff(failures);
    }
  }

  private async read(ended: AbortSignal): Promise<void> {
    const connection = new AbortController();
    const cut = () => connection.abort();
    const url = this.listener.url();
    const options = { anonymous: this.listener.anonymous, signal: connection.signal };
    let watchdog = setTimeout(cut, SILENCE_MS);
    const doubt = heldBack ? undefined : new Doubt(url, options, this.startPolling);
    ended.addEventListener("abort", cut);
    const parser = createParser({
      onEvent: ({ data }) => {
        if (ended.aborted) return;
        doubt?.settle();
        const message: Message = JSON.parse(data);
        if (message.time) reportServerTime(message.time);
        this.heard = true;
        this.listener.onMessage(message);
      },
    });
    const polled = (ticket: string) => `${url}${url.includes("?") ? "&" : "?"}poll=${ticket}`;
    try {
      let response = await awaited(request(heldBack ? polled("start") : url, options));
      for (;;) {
        const reader = response.body?.getReader();
        const decoder = new TextDecoder();
        for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
          clearTimeout(watchdog);
          watchdog = setTimeout(cut, SILENCE_MS);
          doubt?.postpone();
          parser.feed(decoder.decode(chunk.value, { stream: true }));
        }
        const ticket = response.headers.get("X-Kamchatka-Poll");
        if (!ticket) return;
        response = await request(polled(ticket), options);
      }
    } finally {
      clearTimeout(watchdog);
      doubt?.settle();
      ended.removeEventListener("abort", cut);
      cut();
    }
  }

  private readonly startPolling = (): void => {
    heldBack = true;
    this.reopen();
  };
}
