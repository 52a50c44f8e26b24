import { untracked, useSignalEffect } from "@preact/signals";
import { useRef } from "preact/hooks";
import { serverNow } from "../../api/connection";
import type { Feed } from "../../api/feed/feed";
import { isWhisper } from "../../api/feed/whispers";
import { player } from "../../api/identity";
import type { ChatMessage } from "../../api/types";
import { isolated } from "../../i18n/bidi";

const FRESH_MS = 15_000;
const PREVIEW = 90;

function fromOthers(feed: Feed): ChatMessage[] {
  return feed.chat.value.filter(({ player_id }) => player_id !== player.value?.id);
}

/** Tells of a message that has just come. A whisper has no preview: a neighbour might read it. */
export function useFreshChat(feed: Feed, tell: (preview: string) => void): void {
  const told = useRef(new Set(feed.mail.peek().map(({ id }) => id)));
  useSignalEffect(() => {
    const latest = fromOthers(feed).at(-1);
    if (!latest || told.current.has(latest.id)) return;
    for (const { id } of feed.chat.value) told.current.add(id);
    if (serverNow() - Date.parse(latest.time ?? "") > FRESH_MS) return;
    const letters = [...latest.text];
    const text = letters.slice(0, PREVIEW).join("") + (letters.length > PREVIEW ? "…" : "");
    untracked(() => tell(isWhisper(latest) ? "" : `${isolated(latest.name)}: ${text}`));
  });
}
