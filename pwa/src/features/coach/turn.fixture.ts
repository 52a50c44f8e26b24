import type { PlanStep, TurnReason, TurnReview } from "../../api/types";

export function turn(more: Partial<TurnReview> = {}): TurnReview {
  const chances = { chance_before: 0.3, chance_after: 0.3, chance_better: 0.3, loss: 0 };
  const lists = { reasons: [], played: [], better: [] };
  return { ...chances, ...lists, verdict: "VERDICT_GOOD", ...more } as TurnReview;
}

export function reason(code: string, more: Partial<TurnReason> = {}): TurnReason {
  const places = { source: "brazil", territory: "peru", continent: "africa" };
  const counts = { seat: 2, troops: 3, defenders: 12, territories: 5, cards: 4, odds: 0.012 };
  return { code: `REASON_CODE_${code}`, ...places, ...counts, ...more } as TurnReason;
}

export function step(kind: string, more: Partial<PlanStep> = {}): PlanStep {
  return { kind: `STEP_KIND_${kind}`, source: "", target: "", troops: 0, ...more } as PlanStep;
}
