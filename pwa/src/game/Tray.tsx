import { useEffect } from "preact/hooks";
import { Card } from "./Card";
import { Dice } from "./Dice";
import type { Session } from "./session";
import { t } from "./text";

const REMARK_MS = 4000;

/** What lies at the foot of the map: the dice just rolled, a card just drawn, the answer to a tap. */
export function Tray({ session }: { session: Session }) {
  const beat = session.queue.beat.value;
  const remark = session.remark.value;
  useEffect(() => {
    const timer = setTimeout(() => (session.remark.value = undefined), REMARK_MS);
    return () => clearTimeout(timer);
  }, [remark, session]);

  const me = session.me.value;
  const drawn = beat?.move.events.find((event) => event.card_drawn)?.card_drawn;
  const card = drawn?.seat === me?.number && drawn?.card;
  const traded = beat?.move.events.find((event) => event.cards_traded)?.cards_traded;
  return (
    <div class="tray">
      <div role="alert">{remark && <p class="remark">{remark.text}</p>}</div>
      {beat && beat.rolls.length > 0 && (
        <div class="tray-item">
          <Dice key={beat.move.version} rolls={beat.rolls} />
        </div>
      )}
      {card && (
        <figure class="tray-card" key={card}>
          <Card id={card} board={session.board} />
          <figcaption class="visually-hidden">{t("cards.new")}</figcaption>
        </figure>
      )}
      {traded && session.watching.value && (
        <div class="tray-item row">
          {traded.cards.map((id) => (
            <Card key={id} id={id} board={session.board} small />
          ))}
          <b>+{traded.troops}</b>
        </div>
      )}
    </div>
  );
}
