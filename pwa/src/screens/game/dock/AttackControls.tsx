import { Button, IconButton } from "../../../design/Button";
import { Choice } from "../../../design/forms/Choice";
import { Die } from "../../../features/dice/Dice";
import { percent } from "../../../i18n/format";
import { shownChance } from "../../../model/odds";
import type { GameSession } from "../session";
import { t } from "../text";
import { attackOf, EMPTY } from "../turn/interaction";
import { prospect } from "../turn/route";

const DICE = [1, 2, 3];

export function AttackControls({ session }: { session: GameSession }) {
  const [game, land, draft] = [session.game.value, session.land.value, session.draft.value];
  const { source = "", target = "", keep = 1, dice = 3 } = draft;
  const troops = land.troops(source);
  const spent = troops <= keep;
  const chance = percent(shownChance(prospect(game, land, draft, target).chance));
  const busy = session.sending.value;
  const setKeep = (value: number) => session.pick({ ...draft, keep: value });
  return (
    <>
      <div class="controls-row battle-terms">
        <Choice
          label={t("attack.dice")}
          hideLabel
          value={dice}
          onChange={(count) => session.pick({ ...draft, dice: count })}
          options={DICE.map((count) => ({
            value: count,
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
            data-repeats
            label={t("attack.keepFewer")}
            disabled={keep <= 1}
            onClick={() => setKeep(Math.min(keep, troops) - 1)}
          />
          <span aria-live="polite">{t("attack.keep", { count: keep })}</span>
          <IconButton
            icon="plus"
            data-repeats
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
          disabled={spent}
          onClick={() => session.send(attackOf(land, draft, false))}
        >
          {t("attack.roll")}
        </Button>
        <Button
          kind="primary"
          class="grow-twice"
          icon="swords"
          aria-keyshortcuts="B"
          busy={busy}
          disabled={spent}
          onClick={() => session.send(attackOf(land, draft, true))}
        >
          {t("attack.blitz")} {!spent && chance}
        </Button>
      </div>
    </>
  );
}
