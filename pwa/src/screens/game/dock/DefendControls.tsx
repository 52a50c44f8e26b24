import { GuardedButton } from "../../../design/GuardedButton";
import { seatName } from "../../../features/narration/words";
import type { GameSession } from "../session";
import { t } from "../text";
import { defendsNeutral } from "../turn/status";

export function DefendControls({ session }: { session: GameSession }) {
  const { battle, legal, seats, turn_seat } = session.game.value;
  const attacker = { name: seatName(seats, turn_seat), count: battle?.attack_dice ?? 0 };
  const neutral = defendsNeutral(session.game.value, session.land.value);
  return (
    <>
      <p class="controls-note">
        {neutral && `${t("defend.neutral")} `}
        {t(battle?.blitz ? "defend.blitz" : "defend.roll", attacker)}
      </p>
      <div class="controls-row">
        {Array.from({ length: legal?.defend_dice ?? 0 }, (_, index) => index + 1).map((dice) => (
          <GuardedButton
            key={dice}
            kind={dice === legal?.defend_dice ? "primary" : "plain"}
            class="grow"
            icon="shield"
            aria-keyshortcuts={String(dice)}
            busy={session.sending.value}
            onPress={() => session.send({ defend: { dice } })}
          >
            {t("dice.count", { count: dice })}
          </GuardedButton>
        ))}
      </div>
    </>
  );
}
