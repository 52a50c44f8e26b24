import type { TradeOption } from "../../../api/types";
import { Button, IconButton } from "../../../design/Button";
import { GuardedButton } from "../../../design/GuardedButton";
import { Slider } from "../../../design/Slider";
import { Card } from "../../../features/cards/Card";
import { describeBonus } from "../../../features/narration/moves";
import { continentName, territoryName } from "../../../i18n/names";
import { incomeOf } from "../../../model/income";
import type { GameSession } from "../session";
import { t } from "../text";
import { bestBonus, bestTrades } from "../turn/advice";
import {
  offersTrade,
  place,
  placedTroops,
  placeExactly,
  troopsLeft,
  undo,
} from "../turn/interaction";

/** The names of more continents than this would push the map off the screen. */
const MOST_NAMED = 5;

export function ReinforceControls({ session }: { session: GameSession }) {
  const { legal } = session.game.value;
  const draft = session.draft.value;
  if (!legal) return null;
  const left = troopsLeft(draft, legal);
  const last = draft.placements.at(-1)?.territory;
  const [best] = bestTrades(legal.trades);
  if (best && offersTrade(legal, draft)) {
    return <TradeOffer key={best.cards.join()} session={session} trade={best} />;
  }
  if (!legal.place) return null;
  const busy = session.sending.value;
  const add = (troops: number) => last && session.pick(place(draft, legal, last, troops));
  const here = placedTroops(draft)[last ?? ""] ?? 0;
  return (
    <>
      {last ? (
        <div class="controls-row">
          <Slider
            label={t("place.troops", { name: territoryName(last) })}
            least={1}
            most={here + left}
            value={here}
            onChange={(troops) => session.pick(placeExactly(draft, legal, last, troops))}
          />
          {/* Confirming ends the chance to trade, so a set that was passed over stays in sight. */}
          {best && !draft.keepsCards && <TradeButton session={session} trade={best} />}
        </div>
      ) : (
        <Sum session={session} />
      )}
      <div class="controls-row">
        <IconButton
          kind="plain"
          icon="undo"
          label={t("undo")}
          aria-keyshortcuts="U"
          data-repeats
          disabled={!last}
          busy={busy}
          onClick={() => session.pick(undo(draft))}
        />
        <Button
          aria-keyshortcuts="5"
          data-repeats
          disabled={!last || left === 0}
          onClick={() => add(5)}
        >
          +5
        </Button>
        <Button aria-keyshortcuts="A" disabled={!last || left === 0} onClick={() => add(left)}>
          {t("all")}
        </Button>
        <Button
          kind={last && left > 0 ? "plain" : "primary"}
          class="grow"
          aria-keyshortcuts="C"
          disabled={!last}
          busy={busy}
          onClick={() => session.send({ place: { troops: placedTroops(draft) } })}
        >
          {last && left > 0 ? t("placeSome", { troops: legal.place.troops - left }) : t("confirm")}
        </Button>
      </div>
    </>
  );
}

function Sum({ session }: { session: GameSession }) {
  if (!session.log.complete.value) return <p class="controls-note" />;
  const { territories, continents, cards } = incomeOf(session.board, session.log.moves.value);
  const count = session.land.value.heldBy(session.game.value.viewer_seat).length;
  const bonuses = continents.filter(({ bonus }) => bonus > 0);
  const together = {
    label: t("continents.count", { count: bonuses.length }),
    troops: bonuses.reduce((sum, { bonus }) => sum + bonus, 0),
  };
  const terms = [
    { label: t("territories.count", { count }), troops: territories },
    ...(bonuses.length > MOST_NAMED
      ? [together]
      : bonuses.map(({ id, bonus }) => ({ label: continentName(id), troops: bonus }))),
    { label: t("panel.cards"), troops: cards },
  ].filter(({ troops }) => troops > 0);
  return (
    <ul class="controls-note sum" aria-label={t("sum")}>
      {terms.map(({ label, troops }) => (
        <li key={label}>
          {label} <b>+{troops}</b>
        </li>
      ))}
    </ul>
  );
}

function TradeOffer({ session, trade }: { session: GameSession; trade: TradeOption }) {
  const bonus_territory = bestBonus(session.land.value, trade);
  return (
    <>
      <button type="button" class="offer" onClick={() => (session.panel.value = "cards")}>
        <span class="offer-cards">
          {trade.cards.map((id) => (
            <Card key={id} id={id} board={session.board} small />
          ))}
        </span>
        <span class="grow">
          {t("cards.offer", { count: trade.troops })}{" "}
          {bonus_territory && describeBonus(bonus_territory)}
        </span>
        <u>{t("cards.change")}</u>
      </button>
      <div class="controls-row">
        {session.game.value.legal?.place && (
          <Button onClick={() => session.pick({ ...session.draft.value, keepsCards: true })}>
            {t("cards.keep")}
          </Button>
        )}
        <TradeButton session={session} trade={trade} main />
      </div>
    </>
  );
}

function TradeButton(props: { session: GameSession; trade: TradeOption; main?: boolean }) {
  const { session, trade, main } = props;
  const bonus_territory = bestBonus(session.land.value, trade);
  return (
    <GuardedButton
      kind={main ? "primary" : "plain"}
      class={main ? "grow" : ""}
      busy={session.sending.value}
      onPress={() => session.send({ trade: { cards: trade.cards, bonus_territory } })}
    >
      {t("cards.trade", { troops: trade.troops })}
    </GuardedButton>
  );
}
