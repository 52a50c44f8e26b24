import { signal } from "@preact/signals";
import type { ChatMessage } from "../types";
import { merged, sealed } from "./whispers";

/** A game's chat as this device has it, and the stream's place in it. */
export class Mailbox {
  readonly messages = signal<readonly ChatMessage[]>([]);
  /** The last message that the stream has brought. */
  lastId = "0";

  /** `hides` says which whispers must lose their text, with the device in its present hands. */
  constructor(private readonly hides: (message: ChatMessage) => boolean) {}

  receive(news: readonly ChatMessage[]): void {
    this.lastId = news.at(-1)?.id ?? this.lastId;
    if (news.length) this.keep(news);
  }

  keep(news: readonly ChatMessage[]): void {
    this.messages.value = merged(this.messages.peek(), news).map((message) =>
      this.hides(message) ? sealed(message) : message,
    );
  }

  drop(unwanted: (message: ChatMessage) => boolean): void {
    this.messages.value = this.messages.peek().filter((message) => !unwanted(message));
  }

  /** After the device has changed hands. */
  seal(): void {
    this.keep([]);
  }

  /** Has the stream's next connection bring the whispers whose text was dropped. */
  rereadSealed(): void {
    if (this.messages.peek().some(({ text }) => !text)) this.lastId = "0";
  }

  clear(): void {
    this.messages.value = [];
    this.lastId = "0";
  }
}
