import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { Button, IconButton } from "../../../design/Button";
import { GuardedButton } from "../../../design/GuardedButton";
import { Icon } from "../../../design/Icon";
import { percent } from "../../../i18n/format";
import { territoryName } from "../../../i18n/names";
import { likelyTroops, shownChance } from "../../../model/odds";
import type { GameSession } from "../session";
import { t as gameText } from "../text";
import { EMPTY } from "../turn/interaction";
import { toneOf } from "../turn/marks";
import { prospects, stepBack } from "../turn/route";
import { runRoute } from "./run";
import { t } from "./text";
import "./route.css";

/** A route's steps with their odds and the button that runs it, or its progress and Stop. */
export function RouteControls({ session }: { session: GameSession }) {
  const running = session.route.value;
  const list = useRef<HTMLOListElement>(null);
  useLayoutEffect(() => {
    const current = list.current?.querySelector<HTMLElement>("[aria-current]");
    if (list.current && current) {
      list.current.scrollLeft =
        current.offsetLeft + (current.offsetWidth - list.current.offsetWidth) / 2;
    }
  }, [running, session.draft.value, session.land.value]);
  useEffect(() => () => session.stopRoute(), [session]);
  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keys must be able to scroll it. */}
      <ol ref={list} class="route" tabIndex={0} aria-label={t("steps")}>
        {running ? <Progress session={session} path={running} /> : <Forecast session={session} />}
      </ol>
      <div class="controls-row">
        {running ? (
          <Button
            kind="primary"
            class="grow"
            icon="pause"
            aria-keyshortcuts="S"
            onClick={() => session.stopRoute()}
          >
            {t("stop")}
          </Button>
        ) : (
          <Start session={session} />
        )}
      </div>
    </>
  );
}

function Forecast({ session }: { session: GameSession }) {
  const draft = session.draft.value;
  const { source = "", keep = 1, dice = 3 } = draft;
  const steps = prospects(session.game.value, session.land.value, draft);
  return (
    <>
      {(keep > 1 || dice < 3) && (
        <li>
          <span>{territoryName(source)}</span>
          {gameText("attack.keep", { count: keep })} · {gameText("dice.count", { count: dice })}
        </li>
      )}
      {steps.map(({ territory, chance, arrived }, index) => (
        <li key={territory} aria-current={index === steps.length - 1 ? "step" : undefined}>
          <span>{territoryName(territory)}</span>
          <b data-tone={toneOf(chance)}>{percent(shownChance(chance))}</b>
          {chance > 0 && ` ${t("left", { troops: Math.round(likelyTroops(arrived)) })}`}
        </li>
      ))}
    </>
  );
}

function Progress({ session, path }: { session: GameSession; path: readonly string[] }) {
  const land = session.land.value;
  const next = path.find((id) => land.owner(id) !== session.game.value.viewer_seat);
  return (
    <>
      {path.slice(1).map((id, index) => (
        <li key={id} aria-current={id === next ? "step" : undefined}>
          <span>{territoryName(id)}</span>
          {next && index + 1 >= path.indexOf(next) ? (
            t("defenders", { troops: land.troops(id) })
          ) : (
            <b data-tone="good">
              <Icon name="check" size={13} /> {t("taken")}
            </b>
          )}
        </li>
      ))}
    </>
  );
}

function Start({ session }: { session: GameSession }) {
  const draft = session.draft.value;
  const steps = prospects(session.game.value, session.land.value, draft);
  const chance = steps.at(-1)?.chance ?? 0;
  const busy = session.sending.value;
  return (
    <>
      <IconButton
        kind="plain"
        icon="close"
        label={gameText("cancel")}
        busy={busy}
        onClick={() => session.pick(EMPTY)}
      />
      <IconButton
        kind="plain"
        icon="undo"
        label={t("undo")}
        aria-keyshortcuts="U"
        busy={busy}
        onClick={() => session.pick(stepBack(draft))}
      />
      <GuardedButton
        kind="primary"
        class="grow"
        icon="swords"
        aria-keyshortcuts="B"
        busy={busy}
        onPress={() => runRoute(session)}
      >
        {t("run", { steps: steps.length })} · {percent(shownChance(chance))}
      </GuardedButton>
    </>
  );
}
