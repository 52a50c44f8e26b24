import { useSignal, useSignalEffect } from "@preact/signals";
import { serverNow } from "../../api/connection";
import { player } from "../../api/identity";
import { stored } from "../../api/storage";
import type { Session } from "../session";
import { chime } from "../sound";

/** For each of the latest games, how many messages from others have been read. */
const read = stored<Record<string, number>>("chat-read", {});
const GAMES_REMEMBERED = 50;
const FRESH_MS = 15_000;
const PREVIEW = 90;

/** How many messages wait to be read. One that has just come is announced. */
export function useUnread(session: Session): number {
  const { id } = session.game.value;
  const heard = useSignal(0);
  useSignalEffect(() => {
    const messages = session.feed.chat.value.filter(
      ({ player_id }) => player_id !== player.value?.id,
    );
    const [count, latest] = [messages.length, messages.at(-1)];
    if (latest && count > heard.peek() && serverNow() - Date.parse(latest.time ?? "") < FRESH_MS) {
      chime("chat");
      // A whisper is not put where a neighbour at the table could read it.
      if (!latest.to_seat && session.panel.peek() !== "chat") {
        const text =
          [...latest.text].length > PREVIEW
            ? `${[...latest.text].slice(0, PREVIEW).join("")}…`
            : latest.text;
        session.remark.value = { text: `${latest.name}: ${text}` };
      }
    }
    heard.value = count;
    if (session.panel.value === "chat" && count > 0) {
      const others = Object.entries(read.peek()).filter(([game]) => game !== id);
      read.value = Object.fromEntries([...others.slice(-GAMES_REMEMBERED), [id, count]]);
    }
  });
  return Math.max(0, heard.value - (read.value[id] ?? 0));
}
