import { useSignal } from "@preact/signals";
import type { TradeOption } from "../../../api/types";
import { Emblem } from "../../../board/armies/Emblem";
import { Button } from "../../../design/Button";
import { Choice } from "../../../design/forms/Choice";
import { Card } from "../../../features/cards/Card";
import { territoryName } from "../../../i18n/names";
import { alliesOf } from "../../../model/teams";
import type { GameSession } from "../session";
import { t } from "../text";
import { bestBonus, bestTrades } from "../turn/advice";
import { WhoIsLooking } from "./WhoIsLooking";

export function Hand({ session }: { session: GameSession }) {
  const { legal, rules, seats, next_set_troops, sets_traded } = session.game.value;
  const cards = session.me.value?.cards;
  const trades = session.step.value === "wait" ? [] : bestTrades(legal?.trades ?? []);
  return (
    <div class="stack">
      <WhoIsLooking session={session} />
      {cards?.length === 0 && <p class="empty-hand">{t("cards.none")}</p>}
      {cards && cards.length > 0 && (
        <Cards key={`${cards}:${trades.length}`} session={session} cards={cards} trades={trades} />
      )}
      {alliesOf(seats, session.me.value?.number ?? 0)
        .filter((ally) => !ally.eliminated)
        .map((ally) => (
          <div key={ally.number}>
            <h2 class="label">
              <Emblem color={ally.color} size={16} /> {t("cards.ally", { name: ally.name })}
            </h2>
            {ally.cards.length === 0 ? (
              <p class="hint">{t("cards.allyNone")}</p>
            ) : (
              <ul class="hand">
                {ally.cards.map((id) => (
                  <li key={id}>
                    <Card id={id} board={session.board} />
                  </li>
                ))}
              </ul>
            )}
          </div>
        ))}
      <div>
        <p>
          <b>
            {rules?.card_values === "CARD_VALUES_FIXED"
              ? t("cards.fixed")
              : t("cards.next", { count: next_set_troops })}
          </b>
        </p>
        <p class="hint">
          {t("cards.rule")} {t("cards.traded", { sets: sets_traded })}
        </p>
      </div>
    </div>
  );
}

interface CardsProps {
  session: GameSession;
  cards: readonly string[];
  /** The best first. */
  trades: readonly TradeOption[];
}

function Cards({ session, cards, trades }: CardsProps) {
  const picked = useSignal<readonly string[]>(trades[0]?.cards ?? []);
  const wantedBonus = useSignal("");
  const land = session.land.value;
  const trade = trades.find((each) => each.cards.every((card) => picked.value.includes(card)));
  const bonus =
    trade &&
    (trade.bonus_territories.find((id) => id === wantedBonus.value) ?? bestBonus(land, trade));
  const toggle = (card: string) => {
    const others = picked.value.filter((each) => each !== card);
    picked.value = others.length < picked.value.length ? others : [...others.slice(-2), card];
  };
  const send = () => {
    session.panel.value = undefined;
    void session.send({ trade: { cards: trade?.cards, bonus_territory: bonus } });
  };
  return (
    <>
      <ul class="hand">
        {cards.map((id) => (
          <li key={id}>
            {trades.length > 0 ? (
              <button
                type="button"
                aria-pressed={picked.value.includes(id)}
                onClick={() => toggle(id)}
              >
                <Card id={id} board={session.board} />
              </button>
            ) : (
              <Card id={id} board={session.board} />
            )}
            {land.owner(id) === session.me.value?.number && <b title={t("cards.yours")}>+2</b>}
          </li>
        ))}
      </ul>
      {trade && trade.bonus_territories.length > 1 && (
        <Choice
          label={t("cards.bonusOn")}
          value={bonus}
          options={trade.bonus_territories.map((id) => ({ value: id, label: territoryName(id) }))}
          onChange={(id) => (wantedBonus.value = id ?? "")}
        />
      )}
      {trades.length > 0 && (
        <Button kind="primary" disabled={!trade} onClick={send}>
          {trade ? t("cards.trade", { troops: trade.troops }) : t("cards.pick")}
        </Button>
      )}
    </>
  );
}
