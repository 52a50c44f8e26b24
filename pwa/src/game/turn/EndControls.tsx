import { Icon } from "../../design/Icon";
import type { Session } from "../session";
import { t } from "../text";
import { Deliberate } from "./Deliberate";
import { sourcesOf } from "./interaction";

const STEPS = ["reinforce", "attack", "fortify"] as const;

/** Shown while nothing is aimed: where the turn stands, and the way on. */
export function EndControls({ session }: { session: Session }) {
  const { legal, card_earned } = session.game.value;
  const step = session.step.value;
  const attacking = step === "attack";
  return (
    <>
      <ol class="controls-note steps" aria-label={t("steps")}>
        {STEPS.map((each) => (
          <li key={each} aria-current={each === step ? "step" : undefined}>
            {t(`step.${each}`)}
          </li>
        ))}
      </ol>
      <div class="controls-row">
        {attacking && (
          <p class="earned grow" data-earned={card_earned}>
            <Icon name={card_earned ? "check" : "cards"} size={18} />
            {t(card_earned ? "cards.earned" : "cards.toEarn")}
          </p>
        )}
        <Deliberate
          key={step}
          kind={attacking && legal && sourcesOf(legal).length > 0 ? "plain" : "primary"}
          class="grow"
          icon={attacking ? "flag" : "check"}
          aria-keyshortcuts="E"
          busy={session.sending.value}
          onPress={() => session.send(attacking ? { end_attack: {} } : { end_turn: {} })}
        >
          {t(attacking ? "endAttack" : "endTurn")}
        </Deliberate>
      </div>
    </>
  );
}
