import type { Feed } from "../../../api/feed/feed";
import { Icon } from "../../../design/Icon";
import { useAttempt } from "../../../design/toast";
import { getsHints } from "../../../model/coaching";
import { wide } from "../../../platform/media";
import type { GameSession, PanelName } from "../session";
import { t } from "../text";
import { useUnread } from "./unread";

const ICONS = {
  goal: "target",
  cards: "cards",
  log: "log",
  chat: "chat",
  territories: "list",
} as const;

interface Props {
  session: GameSession;
  /** The panel that stands beside the map. */
  beside?: PanelName;
}

/** The row that opens the panels. */
export function Tools(props: Props) {
  const { table, me, live } = props.session;
  return (
    <nav class="tools" aria-label={t("tools")}>
      <Tool {...props} name="goal" />
      <Tool {...props} name="cards" badge={me.value?.card_count} />
      <Tool {...props} name="log" />
      {table && <ChatTool {...props} feed={table} />}
      <Tool {...props} name="territories" />
      {table && getsHints(live, me.value) && <HintTool {...props} />}
    </nav>
  );
}

function Tool({
  session,
  beside,
  name,
  badge,
}: Props & { name: keyof typeof ICONS; badge?: number }) {
  const secret = name === "goal" && session.game.value.rules?.mode === "MODE_SECRET_MISSION";
  return (
    <button
      type="button"
      aria-pressed={wide.value ? name === beside : undefined}
      onClick={() => (session.panel.value = name)}
    >
      <Icon name={ICONS[name]} size={20} />
      {t(secret ? "tool.mission" : `tool.${name}`)} {badge ? <b data-kind={name}>{badge}</b> : null}
    </button>
  );
}

function ChatTool({ feed, ...props }: Props & { feed: Feed }) {
  return <Tool {...props} name="chat" badge={useUnread(feed, props.session)} />;
}

function HintTool({ session }: Props) {
  const [busy, run] = useAttempt();
  const due = !["wait", "defend"].includes(session.step.value);
  const toggle = () => {
    if (session.hint.value) session.takenHint.value = undefined;
    else if (!due) session.remark.value = { text: t("why.noHint") };
    else void run(async () => (await import("../hint/takeHint")).takeHint(session));
  };
  return (
    <button
      type="button"
      aria-keyshortcuts="H"
      aria-pressed={!!session.hint.value}
      aria-disabled={busy || !due}
      onClick={toggle}
    >
      <Icon name="bulb" size={20} />
      {t("tool.hint")}
    </button>
  );
}
