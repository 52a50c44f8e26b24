/** The server sends a player the whispers of all its seats. This says which seat each is for. */
import type { ChatMessage } from "../types";
import type { FormerSeat, Seating } from "./seating";

/** Whether it is for one seat or one team, and not for the whole table. */
export function isWhisper(message: ChatMessage): boolean {
  return message.to_seat > 0 || message.to_team > 0;
}

export function authorOf({ seat, name, player_id, time }: ChatMessage): FormerSeat {
  return { number: seat, name, player_id, time: Date.parse(time ?? "") };
}

/** Release 1 kept only the seat's number. */
export function addresseeOf({ to_seat, to_name, to_player_id, time }: ChatMessage): FormerSeat {
  return { number: to_seat, name: to_name, player_id: to_player_id, time: Date.parse(time ?? "") };
}

/** Whether the person in seat `reader` may read it. For 0, only what the whole table may. */
export function mayRead(message: ChatMessage, reader: number, seating: Seating): boolean {
  if (!isWhisper(message)) return true;
  if (message.to_team) return seating.teamAt(reader, authorOf(message).time) === message.to_team;
  const parties = [authorOf(message), addresseeOf(message)];
  return parties.some((party) => seating.asItIs(party)?.number === reader);
}

/** A whisper without its words. It can still be counted as unread. */
export function sealed(message: ChatMessage): ChatMessage {
  return message.text ? { ...message, text: "" } : message;
}

/** Both lists as one, oldest first. Of two messages with one id, the one in `news` stays. */
export function merged(known: readonly ChatMessage[], news: readonly ChatMessage[]): ChatMessage[] {
  const byId = new Map([...known, ...news].map((message) => [message.id, message]));
  return [...byId.values()].sort(({ id: a }, { id: b }) => byNumbers.compare(a, b));
}

const byNumbers = new Intl.Collator("en", { numeric: true });
