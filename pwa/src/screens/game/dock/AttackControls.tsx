import { useSignal } from "@preact/signals";
import { Button, IconButton } from "../../../design/Button";
import { Choice } from "../../../design/forms/Choice";
import { Die } from "../../../features/dice/Dice";
import { percent } from "../../../i18n/format";
import { shownChance } from "../../../model/odds";
import type { GameSession } from "../session";
import { t } from "../text";
import { attackChance } from "../turn/advice";
import { EMPTY } from "../turn/interaction";

const DICE = [1, 2, 3];

interface Props {
  session: GameSession;
  source: string;
  target: string;
}

export function AttackControls({ session, source, target }: Props) {
  const wantedDice = useSignal(3);
  const [game, draft] = [session.game.value, session.draft.value];
  const land = session.land.value;
  const troops = land.troops(source);
  const keep = Math.max(1, Math.min(draft.keep ?? 1, troops - 1));
  const dice = Math.min(wantedDice.value, troops - keep);
  const chance = percent(shownChance(attackChance(game, land, source, target, keep)));
  const busy = session.sending.value;
  const setKeep = (value: number) => session.pick({ ...draft, keep: value });
  return (
    <>
      <div class="controls-row battle-terms">
        <Choice
          label={t("attack.dice")}
          hideLabel
          value={dice}
          onChange={(count) => (wantedDice.value = count)}
          options={DICE.map((count) => ({
            value: count,
            disabled: count > troops - keep,
            label: (
              <>
                <Die face={count} side="attack" />
                <span class="visually-hidden">{t("dice.count", { count })}</span>
              </>
            ),
          }))}
        />
        <div class="stepper">
          <IconButton
            icon="minus"
            label={t("attack.keepFewer")}
            disabled={keep <= 1}
            onClick={() => setKeep(keep - 1)}
          />
          <span aria-live="polite">{t("attack.keep", { count: keep })}</span>
          <IconButton
            icon="plus"
            label={t("attack.keepMore")}
            disabled={keep >= troops - 1}
            onClick={() => setKeep(keep + 1)}
          />
        </div>
      </div>
      <div class="controls-row">
        <IconButton
          kind="plain"
          icon="close"
          label={t("cancel")}
          onClick={() => session.pick(EMPTY)}
        />
        <Button
          class="grow"
          aria-keyshortcuts="R"
          busy={busy}
          onClick={() => session.send({ attack: { source, target, dice, keep } })}
        >
          {t("attack.roll")}
        </Button>
        <Button
          kind="primary"
          class="grow-twice"
          icon="swords"
          aria-keyshortcuts="B"
          busy={busy}
          onClick={() => session.send({ attack: { source, target, blitz: true, keep } })}
        >
          {t("attack.blitz")} {chance}
        </Button>
      </div>
    </>
  );
}
