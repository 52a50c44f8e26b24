import { useSignal, useSignalEffect } from "@preact/signals";
import { player } from "../../api/identity";
import { stored } from "../../api/storage";
import { Icon } from "../../design/Icon";
import { Sheet } from "../../design/Sheet";
import { Chat } from "../Chat";
import { wide } from "../layout";
import type { PanelName, Session } from "../session";
import { chime } from "../sound";
import { t } from "../text";
import { Goal } from "./Goal";
import { Hand } from "./Hand";
import { Log } from "./Log";
import { Menu } from "./Menu";
import { Seats } from "./Seats";
import { Territories } from "./Territories";
import "./panels.css";

const TOOLS = [
  ["goal", "target"],
  ["cards", "cards"],
  ["log", "log"],
  ["chat", "chat"],
  ["territories", "list"],
] as const;

const CONTENTS = {
  goal: Goal,
  cards: Hand,
  log: Log,
  chat: ({ session }: { session: Session }) => (
    <Chat feed={session.feed} speaker={session.me.value?.number ?? 0} />
  ),
  territories: Territories,
  seats: Seats,
  menu: Menu,
} satisfies Record<PanelName, unknown>;

/** Everything that is one tap away: in sheets on a phone, and beside the map where there is room. */
export function Panels({ session }: { session: Session }) {
  const open = session.panel.value;
  const inSheet = wide.value && open !== "menu" ? undefined : open;
  const beside = !wide.value
    ? undefined
    : open && open !== "menu" && open !== "seats"
      ? open
      : "log";
  const [Beside, InSheet] = [beside && CONTENTS[beside], inSheet && CONTENTS[inSheet]];
  const badges = { cards: session.me.value?.card_count, chat: useUnread(session) };
  return (
    <div class="panels">
      {wide.value && <Seats session={session} />}
      <nav class="tools" aria-label={t("tools")}>
        {TOOLS.map(([name, icon]) => {
          const badge = name === "cards" || name === "chat" ? badges[name] : 0;
          return (
            <button
              key={name}
              type="button"
              aria-pressed={wide.value ? name === beside : undefined}
              onClick={() => (session.panel.value = name)}
            >
              <Icon name={icon} size={20} />
              {t(
                name === "goal" && session.game.value.rules?.mode === "MODE_SECRET_MISSION"
                  ? "tool.mission"
                  : `tool.${name}`,
              )}{" "}
              {badge ? <b data-kind={name}>{badge}</b> : null}
            </button>
          );
        })}
      </nav>
      {beside && Beside && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keys must be able to scroll it.
        <section key={beside} class="beside" aria-label={t(`panel.${beside}`)} tabIndex={0}>
          <Beside session={session} />
        </section>
      )}
      {inSheet && InSheet && (
        <Sheet title={t(`panel.${inSheet}`)} onClose={() => (session.panel.value = undefined)}>
          <InSheet session={session} />
        </Sheet>
      )}
    </div>
  );
}

/** For each of the latest games, how many messages from others have been read. */
const read = stored<Record<string, number>>("chat-read", {});
const GAMES_REMEMBERED = 50;

function useUnread(session: Session): number {
  const { id } = session.game.value;
  const heard = useSignal(0);
  useSignalEffect(() => {
    const count = session.feed.chat.value.filter(
      ({ player_id }) => player_id !== player.value?.id,
    ).length;
    if (count > heard.peek() && count > (read.peek()[id] ?? 0)) chime("chat");
    heard.value = count;
    if (session.panel.value === "chat" && count > 0) {
      const others = Object.entries(read.peek()).filter(([game]) => game !== id);
      read.value = Object.fromEntries([...others.slice(-GAMES_REMEMBERED), [id, count]]);
    }
  });
  return Math.max(0, heard.value - (read.value[id] ?? 0));
}
