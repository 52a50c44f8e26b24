import { useSignalEffect } from "@preact/signals";
import { fromOthers, useFreshChat } from "../../../features/chat/freshChat";
import { chime } from "../../../platform/sound";
import { stored } from "../../../platform/storage";
import type { GameSession } from "../session";

/** For each of the latest games, how many messages from others have been read. */
const read = stored<Record<string, number>>("chat-read", {});
const GAMES_REMEMBERED = 50;

/** How many messages wait to be read. One that has just come is announced. */
export function useUnread(session: GameSession): number {
  const { id } = session.game.value;
  useFreshChat(session.feed, (text) => {
    chime("chat");
    if (text && session.panel.value !== "chat") session.remark.value = { text };
  });
  useSignalEffect(() => {
    const count = fromOthers(session.feed).length;
    if (session.panel.value === "chat" && count > 0) {
      const others = Object.entries(read.peek()).filter(([game]) => game !== id);
      read.value = Object.fromEntries([...others.slice(-GAMES_REMEMBERED), [id, count]]);
    }
  });
  return Math.max(0, fromOthers(session.feed).length - (read.value[id] ?? 0));
}
