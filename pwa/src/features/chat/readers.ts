/** What each person at this device has read, and has begun to write. */
import { type Signal, signal } from "@preact/signals";
import type { Feed } from "../../api/feed/feed";
import type { FormerSeat } from "../../api/feed/seating";
import { authorOf, isWhisper, mayRead } from "../../api/feed/whispers";
import { player } from "../../api/identity";
import type { ChatMessage } from "../../api/types";
import { stored } from "../../platform/storage";

const READERS_REMEMBERED = 200;

/** For each of the latest readers, how many messages from others it has read. */
const read = stored<Record<string, number>>("chat-read", {});

export interface Draft {
  text: string;
  to?: FormerSeat;
  toTeam?: boolean;
}

/** They are never stored, and go with the feed when its player signs out. */
const drafts = new WeakMap<Feed, Map<string, Signal<Draft>>>();

/** On a shared device a person is known by name and colour, since a lobby renumbers its seats. */
function keyOf(feed: Feed, reader: number): string {
  const seat = feed.shared.value ? feed.game.value?.seats[reader - 1] : undefined;
  return seat ? `${feed.id} ${seat.color} ${seat.name}` : feed.id;
}

export function draftOf(feed: Feed, reader: number): Signal<Draft> {
  const kept = drafts.get(feed) ?? new Map<string, Signal<Draft>>();
  const key = keyOf(feed, reader);
  const draft = kept.get(key) ?? signal({ text: "" });
  drafts.set(feed, kept.set(key, draft));
  return draft;
}

/** Whether the reader wrote it. With nobody holding a shared device, whether any of its seats did. */
export function isOwn(feed: Feed, message: ChatMessage, reader: number): boolean {
  if (message.player_id !== player.value?.id) return false;
  if (!reader || !feed.shared.value) return true;
  return feed.seating.value?.asItIs(authorOf(message))?.number === reader;
}

function countFor(feed: Feed, reader: number, messages: readonly ChatMessage[]): number {
  return messages.filter((message) => !isOwn(feed, message, reader)).length;
}

export function unreadBy(feed: Feed, reader: number): number {
  const seating = feed.seating.value;
  const messages = feed.shared.value
    ? feed.mail.value.filter((message) => seating && mayRead(message, reader, seating))
    : feed.chat.value;
  return Math.max(0, countFor(feed, reader, messages) - (read.value[keyOf(feed, reader)] ?? 0));
}

/** Notes that whoever has the device has seen all that the chat now shows. */
export function markRead(feed: Feed, { evenNone = false } = {}): void {
  const [reader, shown] = [feed.holder.value, feed.chat.value];
  const open = shown.filter((message) => !isWhisper(message));
  const marks = Object.entries({
    [keyOf(feed, 0)]: countFor(feed, 0, open),
    [keyOf(feed, reader)]: countFor(feed, reader, shown),
  }).filter(([key, count]) => (count > 0 || evenNone) && count !== read.peek()[key]);
  if (marks.length === 0) return;
  const others = Object.entries(read.peek()).filter(([key]) => marks.every(([own]) => own !== key));
  read.value = Object.fromEntries([...others.slice(-READERS_REMEMBERED), ...marks]);
}
