import { Button } from "../../../design/Button";
import { GuardedButton } from "../../../design/GuardedButton";
import { Icon } from "../../../design/Icon";
import { percent } from "../../../i18n/format";
import { territoryName } from "../../../i18n/names";
import { hasCardsLeft } from "../../../model/deck";
import { shownChance } from "../../../model/odds";
import type { GameSession } from "../session";
import { t } from "../text";
import { sureCard } from "../turn/endAttack";
import { EMPTY, sourcesOf } from "../turn/interaction";
import { Steps } from "./Steps";

/** Shown while no attack is aimed: where the turn stands, and the way on. */
export function EndAttackControls({ session }: { session: GameSession }) {
  const { legal, card_earned, phase } = session.game.value;
  const left = hasCardsLeft(session.board, session.game.value);
  const earned = left && card_earned;
  return (
    <>
      <Steps phase={phase} />
      <div class="controls-row">
        <p class="earned grow" data-earned={earned}>
          <Icon name={earned ? "check" : "cards"} size={18} />
          {t(earned ? "cards.earned" : left ? "cards.toEarn" : "cards.allHeld")}
        </p>
        <GuardedButton
          kind={legal && sourcesOf(legal).length > 0 ? "plain" : "primary"}
          class="grow"
          icon="flag"
          aria-keyshortcuts="E"
          busy={session.sending.value}
          onPress={() => session.endAttack(true)}
        >
          {t("endAttack")}
        </GuardedButton>
      </div>
    </>
  );
}

/** Shown while no fortification is aimed. Until the server is told, the attack can go on. */
export function EndTurnControls({ session }: { session: GameSession }) {
  const { live } = session;
  const unsent = live.legal?.end_attack;
  const sure = sureCard(live, session.land.value);
  const busy = session.sending.value;
  const goBack = () => {
    session.endAttack(false);
    if (sure) session.pick({ ...EMPTY, source: sure.source, target: sure.target });
  };
  return (
    <>
      {sure ? (
        <p class="controls-note question" role="alert">
          {t("endAttack.ask", {
            name: territoryName(sure.target),
            chance: percent(shownChance(sure.chance)),
          })}
        </p>
      ) : (
        <Steps phase={session.game.value.phase} />
      )}
      <div class="controls-row">
        {unsent && (
          <Button
            kind={sure ? "primary" : "plain"}
            icon="undo"
            aria-label={t("endAttack.undo")}
            aria-keyshortcuts="U"
            busy={busy}
            onClick={goBack}
          >
            {t("step.attack")}
          </Button>
        )}
        {unsent && live.card_earned && hasCardsLeft(session.board, live) && (
          <GuardedButton busy={busy} onPress={() => session.send({ end_attack: {} })}>
            {t("cards.draw")}
          </GuardedButton>
        )}
        <GuardedButton
          kind={sure ? "plain" : "primary"}
          class="grow"
          aria-keyshortcuts="E"
          busy={busy}
          onPress={() => session.send({ end_turn: {} })}
        >
          {t("endTurn")}
        </GuardedButton>
      </div>
    </>
  );
}
