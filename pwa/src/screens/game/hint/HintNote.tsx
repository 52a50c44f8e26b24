import { useLayoutEffect, useRef } from "preact/hooks";
import { Step } from "../../../features/coach/Step";
import { t } from "../../../features/coach/text";
import { Note } from "../map/Note";
import type { GameSession } from "../session";
import "./hint.css";

/** The coach's plan in words, while the map shows it as arrows. */
export function HintNote({ session }: { session: GameSession }) {
  const strokes = session.hint.value?.strokes ?? [];
  const list = useRef<HTMLOListElement>(null);
  // So that a screen reader reads it, and the keys scroll it.
  useLayoutEffect(() => list.current?.focus({ preventScroll: true }), []);
  const attacks = strokes.some(({ step }) => step.kind === "STEP_KIND_ATTACK");
  const placing = strokes.some(({ step }) => !step.source);
  return (
    <Note session={session} title={t("hint")} onClose={() => (session.takenHint.value = undefined)}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keys must be able to scroll it. */}
      <ol ref={list} class="hint-steps" aria-label={t("side.coach")} tabIndex={0}>
        {strokes.map((stroke, index) => (
          <li key={index}>
            <Step stroke={stroke} />
          </li>
        ))}
        {strokes.length === 0 && <li>{t("hint.end")}</li>}
        {placing && !attacks && <li>{t("noAttack")}</li>}
      </ol>
    </Note>
  );
}
