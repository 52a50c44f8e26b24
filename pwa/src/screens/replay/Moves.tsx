import { useEffect, useRef } from "preact/hooks";
import { Die } from "../../features/dice/Dice";
import type { Playhead } from "./playhead";
import { moveStep, type ReplayStep } from "./step";
import { t } from "./text";

/** A setup or a turn may be hundreds of moves long. This many are listed on each side. */
const MOST_AROUND = 40;

function Rolls({ rolls }: Pick<ReplayStep, "rolls">) {
  return (
    <ol class="replay-rolls">
      {rolls.map(({ attack, defense }, roll) => (
        <li key={roll}>
          <span class="visually-hidden">
            {t("roll", { attack: attack.join(" "), defense: defense.join(" ") })}
          </span>
          {attack.map((face, die) => (
            <Die key={die} face={face} side="attack" />
          ))}
          {defense.map((face, die) => (
            <Die key={die} face={face} side="defense" />
          ))}
        </li>
      ))}
    </ol>
  );
}

interface Props {
  playhead: Playhead;
  secrets: boolean;
  sights: boolean;
}

/** The moves of the turn on show, and every roll of the current one. */
export function Moves({ playhead, secrets, sights }: Props) {
  const [timeline, current] = [playhead.timeline.value, playhead.version.value];
  const from = Math.max(timeline.previous(current, "turn"), current - MOST_AROUND);
  const to = Math.min(timeline.next(current, "turn"), current + MOST_AROUND);
  const shown = useRef<HTMLLIElement>(null);
  useEffect(() => {
    shown.current?.scrollIntoView({ block: "nearest" });
  }, [current]);
  return (
    <>
      <ol class="replay-moves">
        {timeline.between(from - 1, to).map(({ version }) => {
          const { words, rolls } = moveStep(timeline, version, secrets);
          const here = version === current;
          return (
            <li key={version} ref={here ? shown : undefined} aria-current={here || undefined}>
              <button type="button" onClick={() => playhead.seek(version)}>
                <small>{version}</small>
                {words}
              </button>
              {here && rolls.length > 0 && <Rolls rolls={rolls} />}
            </li>
          );
        })}
      </ol>
      <p class="hint replay-keys">
        {t("keys")} {sights && t("keys.sight")}
      </p>
    </>
  );
}
