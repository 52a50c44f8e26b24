import { Card } from "../../../features/cards/Card";
import { Dice } from "../../../features/dice/Dice";
import type { GameSession } from "../session";
import { t } from "../text";
import { useLinger } from "../useLinger";

/** Where the tray has to lie on the map, it keeps to the half that the battle is not in. */
function isLow(territory: string): boolean {
  const badge = document.querySelector(`.board [data-territory=${territory}]`);
  const map = badge?.closest(".board")?.getBoundingClientRect();
  return !!badge && !!map && badge.getBoundingClientRect().top > map.top + map.height / 2;
}

/** The dice just rolled, or the cards just drawn or traded. */
export function Tray({ session }: { session: GameSession }) {
  const beat = session.queue.beat.value;
  const events = useLinger(beat)?.move.events ?? [];
  const roll = beat?.rolls[0];
  if (beat && roll && (events.length > 0 || session.draft.value.target)) {
    return (
      <div class="tray" data-high={isLow(roll.target)}>
        <Dice key={beat.move.version} rolls={beat.rolls} />
      </div>
    );
  }
  const drawn = events.find((event) => event.card_drawn)?.card_drawn;
  if (drawn?.card && drawn.seat === session.me.value?.number) {
    return (
      <figure class="tray tray-card" aria-label={t("cards.new")}>
        <Card id={drawn.card} board={session.board} />
      </figure>
    );
  }
  const traded = events.find((event) => event.cards_traded)?.cards_traded;
  return traded && !beat?.own ? (
    <div class="tray row">
      {traded.cards.map((id) => (
        <Card key={id} id={id} board={session.board} small />
      ))}
      <b>+{traded.troops}</b>
    </div>
  ) : null;
}
