import { Sheet } from "../../../design/Sheet";
import { wide } from "../../../platform/media";
import { GameChat, Goal, Hand, Log, Menu, Seats, Territories } from "../deferred";
import { Notes } from "../map/Notes";
import type { GameSession, PanelName } from "../session";
import { t } from "../text";
import { Tools } from "./Tools";
import "./panels.css";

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
  return (
    <div class="panels">
      {wide.value && <Seats session={session} />}
      {wide.value && <Notes session={session} />}
      <Tools session={session} beside={beside} />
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
