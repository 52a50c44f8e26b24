import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Board, Game, TurnReview } from "../../api/types";
import { IconButton } from "../../design/Button";
import { Choice } from "../../design/forms/Choice";
import { useTitle } from "../../platform/title";
import { Pending } from "../answers/Pending";
import { Chances } from "./Chances";
import { isFaulty } from "./marks";
import { Sample } from "./Sketch";
import { Step } from "./Step";
import { type Side, type Stroke, strokesOf, suitOneMap } from "./strokes";
import { TurnMap, useStart } from "./TurnMap";
import { t } from "./text";
import { explainTurn } from "./words";
import "./lesson.css";

interface Props {
  game: Game;
  board: Board;
  seat: number;
  turn: TurnReview;
  title: string;
  back: string;
  /** Stands beside the title. */
  verdict?: ComponentChildren;
  /** Comes before the reasons. */
  lead?: ComponentChildren;
  /** The buttons at the bottom. */
  children: ComponentChildren;
}

/** One graded turn: the map with both plans, and why they differ. */
export function Lesson({ game, board, seat, turn, title, back, verdict, lead, children }: Props) {
  const start = useStart(game.id, seat, turn);
  const [choice, setChoice] = useState<{
    turn: TurnReview;
    shown?: Side | "both";
    picked?: Stroke;
  }>();
  const plans = useMemo(() => {
    const strokes = (side: Side) =>
      start.value ? strokesOf(side, turn[side], board, start.value) : [];
    return { played: strokes("played"), better: strokes("better") };
  }, [turn, start.value]);
  const usual = isFaulty(turn) && suitOneMap(turn) ? "both" : "played";
  const { shown = usual, picked } = choice?.turn === turn ? choice : {};
  const sides: Side[] = shown === "both" ? ["played", "better"] : [shown];
  const names = {
    played: t(turn.stand_in ? "side.standIn" : "side.played"),
    better: t(isFaulty(turn) ? "side.better" : "side.coach"),
  };
  const legend = (side: Side) => (
    <span class="lesson-legend">
      <Sample side={side} />
      {names[side]}
    </span>
  );
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => heading.current?.focus(), []);
  useTitle(title);
  return (
    <main class="lesson">
      <div class="lesson-head">
        <IconButton icon="back" label={t("back")} href={back} />
        <div class="grow" aria-live="polite" aria-atomic="true">
          <h1 ref={heading} tabIndex={-1}>
            {title}
          </h1>
          {verdict}
        </div>
      </div>
      <div class="lesson-map">
        {start.value && !start.error ? (
          <TurnMap
            {...{ board, turn, picked }}
            start={start.value}
            strokes={sides.flatMap((side) => plans[side])}
          />
        ) : (
          <Pending answer={start} />
        )}
      </div>
      <Choice<Side | "both">
        label={t("shown")}
        hideLabel
        value={shown}
        options={[
          { value: "played", label: legend("played") },
          { value: "better", label: legend("better") },
          { value: "both", label: t("side.both") },
        ]}
        onChange={(value) => setChoice({ turn, shown: value })}
      />
      <section
        key={turn.start_version}
        class="lesson-pane stack"
        aria-label={t("lesson")}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keys must be able to scroll it.
        tabIndex={0}
      >
        {lead}
        {explainTurn(turn, game.seats).map(({ fact, advice }) => (
          <p key={fact} class="lesson-reason">
            <b>{fact}</b> {advice}
          </p>
        ))}
        <Chances turn={turn} team={!!game.seats[seat - 1]?.team} />
        {sides.map((side) => (
          <div key={side}>
            <h2>{legend(side)}</h2>
            <ol class="lesson-steps" aria-label={names[side]}>
              {plans[side].map((stroke, index) => (
                <li key={index}>
                  {stroke.path.length === 0 ? (
                    <Step stroke={stroke} />
                  ) : (
                    <button
                      type="button"
                      aria-pressed={stroke === picked}
                      onClick={() =>
                        setChoice({ turn, shown, picked: stroke === picked ? undefined : stroke })
                      }
                    >
                      <Step stroke={stroke} />
                    </button>
                  )}
                </li>
              ))}
            </ol>
            {!turn[side].some(({ kind }) => kind === "STEP_KIND_ATTACK") && (
              <p class="hint">{t("noAttack")}</p>
            )}
          </div>
        ))}
        <p class="hint">{t(game.rules?.fog ? "mapNote.fog" : "mapNote")}</p>
      </section>
      <div class="lesson-foot">{children}</div>
    </main>
  );
}
