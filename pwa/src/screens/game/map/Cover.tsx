import { armyStyle } from "../../../board/armies/armies";
import { Emblem } from "../../../board/armies/Emblem";
import { GuardedButton } from "../../../design/GuardedButton";
import { useAttempt } from "../../../design/toast";
import type { GameSession } from "../session";
import { t } from "../text";

/** Pass-and-play: keeps a seat's secrets off the screen until its player has the phone. */
export function Cover({ session }: { session: GameSession }) {
  const [busy, run] = useAttempt();
  const handover = session.handover.value;
  if (!handover || !("cover" in handover) || session.queue.playing.value) return null;
  const { number, name, color } = handover.cover;
  return (
    <section class="curtain cover" style={armyStyle(color)} aria-labelledby="cover-title">
      <div class="curtain-card">
        <Emblem color={color} size={32} />
        <h2 id="cover-title">{t("cover.pass", { name })}</h2>
        <p class="soft">{t("cover.note")}</p>
        <GuardedButton
          key={number}
          kind="primary"
          wide
          busy={busy}
          onPress={() => run(() => session.handTo(number))}
        >
          {t("cover.have", { name })}
        </GuardedButton>
      </div>
    </section>
  );
}
