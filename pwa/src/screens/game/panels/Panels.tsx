import { Icon } from "../../../design/Icon";
import { Sheet } from "../../../design/Sheet";
import { wide } from "../../../platform/media";
import { GameChat, Goal, Hand, Log, Menu, Seats, Territories } from "../deferred";
import { Notes } from "../map/Notes";
import type { GameSession, PanelName } from "../session";
import { t } from "../text";
import { useUnread } from "./unread";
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
  chat: GameChat,
  territories: Territories,
  seats: Seats,
  menu: Menu,
} satisfies Record<PanelName, unknown>;

/** Everything that is one tap away: in sheets on a phone, and beside the map where there is room. */
export function Panels({ session }: { session: GameSession }) {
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
      {wide.value && <Notes session={session} />}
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
