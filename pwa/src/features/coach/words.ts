/** Reasons and plans in words that a beginner understands. */
import { HIDDEN } from "../../api/secrets";
import type { PlanStep, Seat, TurnReason, TurnReview } from "../../api/types";
import { continentName, territoryName } from "../../i18n/names";
import { seatName } from "../narration/words";
import { markOf } from "./marks";
import { t } from "./text";
import type en from "./text/en.json";

type Key = keyof typeof en;

export interface Explanation {
  /** What happened. */
  fact: string;
  /** Why it matters, or what to do instead. */
  advice: string;
}

/** "12 times in 100". Nothing that the dice decide is called certain or impossible. */
export function timesIn100(odds: number): string {
  const count = Math.round(odds * 100);
  return t(count < 1 ? "times.never" : count > 99 ? "times.always" : "times", { count });
}

const troops = (count: number) => t("troops", { count });

export function explain(reason: TurnReason, seats: readonly Seat[]): Explanation {
  const sent = reason.code.replace("REASON_CODE_", "");
  const code = t(`fact.${sent}` as Key) ? sent : "STRONGER_PLAN";
  const values = {
    name: seatName(seats, reason.seat),
    source: territoryName(reason.source),
    territory: territoryName(reason.territory),
    continent: continentName(reason.continent),
    troops: troops(reason.troops),
    defenders: reason.defenders,
    territories: t("territories", { count: reason.territories }),
    cards: t("cards", { count: reason.cards }),
    times: timesIn100(reason.odds),
  };
  const prize = reason.cards > 0 ? t(`prize.${code}` as Key, values) : "";
  return {
    fact: t(`fact.${code}` as Key, values),
    advice: `${prize} ${t(`advice.${code}` as Key, values)}`.trim(),
  };
}

/** All that there is to say of a turn, the gravest first. */
export function explainTurn(turn: TurnReview, seats: readonly Seat[]): Explanation[] {
  const mark = markOf(turn);
  if (mark === "standIn") return [{ fact: t("fact.standIn"), advice: t("advice.standIn") }];
  if (mark === "good") {
    const count = turn.played.filter(({ conquers }) => conquers).length;
    const deed = count > 0 ? t("fact.took", { territories: t("territories", { count }) }) : "";
    return [{ fact: `${deed} ${t("fact.good")}`.trim(), advice: t("advice.good") }];
  }
  if (mark !== "decided") return turn.reasons.map((reason) => explain(reason, seats));
  const fact = t(turn.chance_before > 0.5 ? "fact.won" : "fact.lost");
  return [{ fact, advice: t("advice.decided") }];
}

export interface StepWords {
  deed: string;
  detail: string;
}

/** What was `played` is told as it went, and a plan as what to do. */
export function describeStep(step: PlanStep, played: boolean): StepWords {
  const values = {
    source: territoryName(step.source),
    target: territoryName(step.target),
    troops: troops(step.troops),
    count: step.troops,
    attackers: step.attackers,
    defenders: step.defenders,
    staying: step.staying,
    times: timesIn100(step.odds),
  };
  const kind = step.kind.replace("STEP_KIND_", "");
  const deed = t(`${played ? "did" : "do"}.${kind}` as Key, values) || t("do.unknown");
  if (step.kind === "STEP_KIND_TRADE" && step.target) return { deed, detail: t("bonus", values) };
  if (step.kind !== "STEP_KIND_ATTACK") return { deed, detail: "" };
  if (step.defenders === HIDDEN) return { deed, detail: t("battle.fog") };
  const upshot = t(`${played ? "did" : "do"}.${step.conquers ? "conquer" : "stop"}`, values);
  return { deed, detail: `${t("battle", values)} ${upshot}` };
}
