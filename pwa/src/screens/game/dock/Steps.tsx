import type { Phase } from "../../../api/types";
import { t } from "../text";

const STEPS = ["reinforce", "attack", "fortify"] as const;

/** Where a turn stands. */
export function Steps({ phase }: { phase: Phase }) {
  const current =
    phase === "PHASE_REINFORCE" ? "reinforce" : phase === "PHASE_FORTIFY" ? "fortify" : "attack";
  return (
    <ol class="controls-note steps" aria-label={t("steps")}>
      {STEPS.map((step) => (
        <li key={step} aria-current={step === current ? "step" : undefined}>
          {t(`step.${step}`)}
        </li>
      ))}
    </ol>
  );
}
