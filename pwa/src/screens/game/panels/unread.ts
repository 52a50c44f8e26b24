import type { Feed } from "../../../api/feed/feed";
import { useFreshChat } from "../../../features/chat/freshChat";
import { unreadBy } from "../../../features/chat/readers";
import { chime } from "../../../platform/sound";
import type { GameSession } from "../session";

/** How many messages wait for whoever has the device. One that has just come is announced. */
export function useUnread(feed: Feed, { panel, voice }: GameSession): number {
  useFreshChat(feed, (text) => {
    chime("chat");
    if (panel.value !== "chat") voice.aside("chat", text);
  });
  return unreadBy(feed, feed.holder.value);
}
