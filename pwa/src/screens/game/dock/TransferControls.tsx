import { Button, IconButton } from "../../../design/Button";
import { GuardedButton } from "../../../design/GuardedButton";
import { Slider } from "../../../design/Slider";
import type { GameSession } from "../session";
import { t } from "../text";
import { EMPTY, type Transfer } from "../turn/interaction";

/** The slider for following up a conquest, and for fortifying. */
export function TransferControls({
  session,
  transfer,
}: {
  session: GameSession;
  transfer: Transfer;
}) {
  const { source, target, least, most, troops } = transfer;
  const occupying = session.step.value === "occupy";
  const set = (value: number) => session.pick({ ...session.draft.value, troops: value });
  const move = () => {
    set(troops);
    void session.send(occupying ? { occupy: { troops } } : { fortify: { source, target, troops } });
  };
  return (
    <>
      <Slider label={t("move.troops")} least={least} most={most} value={troops} onChange={set} />
      <div class="controls-row">
        {occupying ? (
          <Button onClick={() => set(least)}>{t("none")}</Button>
        ) : (
          <IconButton
            kind="plain"
            icon="close"
            label={t("cancel")}
            onClick={() => session.pick(EMPTY)}
          />
        )}
        <Button aria-keyshortcuts="A" onClick={() => set(most)}>
          {t("all")}
        </Button>
        <GuardedButton
          kind="primary"
          class="grow"
          aria-keyshortcuts="C"
          busy={session.sending.value}
          onPress={move}
        >
          {t(!occupying ? "move.fortify" : troops > 0 ? "move.occupy" : "move.stay", { troops })}
        </GuardedButton>
      </div>
    </>
  );
}
