import { Button, IconButton } from "../../../design/Button";
import { GuardedButton } from "../../../design/GuardedButton";
import { territoryName } from "../../../i18n/names";
import type { GameSession } from "../session";
import { t } from "../text";
import { place, placedTroops, troopsLeft, undo } from "../turn/interaction";

export function SetupControls({ session }: { session: GameSession }) {
  const { legal, owners, seats, viewer_seat } = session.game.value;
  const draft = session.draft.value;
  const army = seats[(legal?.place?.army ?? viewer_seat) - 1];
  const last = draft.placements.at(-1)?.territory;
  const left = legal ? troopsLeft(draft, legal) : 0;
  const finishStep = () => {
    if (!legal || !last) return;
    const whole = place(draft, legal, last, left);
    session.pick(whole);
    void session.send({ place: { troops: placedTroops(whole) } });
  };
  return (
    <>
      <p class="controls-note">
        {session.step.value === "claim"
          ? t("setup.free", { count: owners.filter((owner) => owner === 0).length })
          : t("setup.reserve", { count: army?.reserve ?? 0 })}
      </p>
      <div class="controls-row">
        {draft.placements.length > 0 && !session.sending.value && (
          <IconButton
            kind="plain"
            icon="undo"
            label={t("undo")}
            aria-keyshortcuts="U"
            onClick={() => session.pick(undo(draft))}
          />
        )}
        {last && left > 1 && (
          <Button aria-keyshortcuts="A" busy={session.sending.value} onClick={finishStep}>
            +{left}
          </Button>
        )}
        {legal?.auto_setup && (
          <GuardedButton
            class="grow"
            icon="fast"
            busy={session.sending.value}
            onPress={() => session.send({ auto_setup: {} })}
          >
            {t("setup.rest")}
          </GuardedButton>
        )}
      </div>
    </>
  );
}

export function CapitalControls({ session }: { session: GameSession }) {
  const territory = session.draft.value.source;
  return (
    <>
      <p class="controls-note">{t("capital.note")}</p>
      <div class="controls-row">
        <Button
          kind="primary"
          class="grow"
          icon="crown"
          disabled={!territory}
          busy={session.sending.value}
          onClick={() => session.send({ choose_capital: { territory } })}
        >
          {territory ? t("capital.choose", { name: territoryName(territory) }) : t("confirm")}
        </Button>
      </div>
    </>
  );
}
