import { GuardedButton } from "../../../design/GuardedButton";
import { Icon } from "../../../design/Icon";
import type { GameSession } from "../session";
import { t } from "../text";
import { sourcesOf } from "../turn/interaction";
import { Steps } from "./Steps";

/** Shown while nothing is aimed: where the turn stands, and the way on. */
export function EndControls({ session }: { session: GameSession }) {
  const { legal, card_earned, phase } = session.game.value;
  const step = session.step.value;
  const attacking = step === "attack";
  return (
    <>
      <Steps phase={phase} />
      <div class="controls-row">
        {attacking && (
          <p class="earned grow" data-earned={card_earned}>
            <Icon name={card_earned ? "check" : "cards"} size={18} />
            {t(card_earned ? "cards.earned" : "cards.toEarn")}
          </p>
        )}
        <GuardedButton
          key={step}
          kind={attacking && legal && sourcesOf(legal).length > 0 ? "plain" : "primary"}
          class="grow"
          icon={attacking ? "flag" : "check"}
          aria-keyshortcuts="E"
          busy={session.sending.value}
          onPress={() => session.send(attacking ? { end_attack: {} } : { end_turn: {} })}
        >
          {t(attacking ? "endAttack" : "endTurn")}
        </GuardedButton>
      </div>
    </>
  );
}
