import { Button, IconButton } from "../../../design/Button";
import { GuardedButton } from "../../../design/GuardedButton";
import type { GameSession } from "../session";
import { t } from "../text";
import { EMPTY } from "../turn/interaction";
import type { Transfer } from "../turn/marks";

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
  return (
    <>
      <div class="controls-row">
        <IconButton
          icon="minus"
          label={t("move.fewer")}
          disabled={troops <= least}
          onClick={() => set(troops - 1)}
        />
        <input
          type="range"
          class="troop-slider"
          aria-label={t("move.troops")}
          min={least}
          max={most}
          value={troops}
          style={{
            "--share": `${most > least ? (100 * (troops - least)) / (most - least) : 100}%`,
          }}
          onInput={(event) => set(event.currentTarget.valueAsNumber)}
        />
        <IconButton
          icon="plus"
          label={t("move.more")}
          disabled={troops >= most}
          onClick={() => set(troops + 1)}
        />
      </div>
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
          onPress={() =>
            session.send(
              occupying ? { occupy: { troops } } : { fortify: { source, target, troops } },
            )
          }
        >
          {t(!occupying ? "move.fortify" : troops > 0 ? "move.occupy" : "move.stay", { troops })}
        </GuardedButton>
      </div>
    </>
  );
}
