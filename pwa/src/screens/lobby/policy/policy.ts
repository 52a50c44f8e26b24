import { t as finding } from "../../../features/finding/text";
import { amongStrangers } from "../../../model/strangers";
import type { PlannedSeat, Sitter } from "../plan";
import { t } from "../text";

/** Who may come to a new table, and whether its host plays. */
export interface Policy {
  listed: boolean;
  rated: boolean;
  organised: boolean;
}

export const AMONG_FRIENDS: Policy = { listed: false, rated: false, organised: false };
/** For a table that must have a clock, and has not been given one. */
export const USUAL_SECONDS = 180;

export function policyNames({ listed, rated }: Partial<Policy>): string[] {
  return [listed ? t("policy.listed") : "", rated ? finding("rated") : ""].filter(Boolean);
}

export function allows(policy: Policy, sitter: Sitter): boolean {
  if (sitter === "here") return !(amongStrangers(policy) || policy.organised);
  return sitter === "invited" || !policy.rated;
}

/** The plan as the policy leaves it. The plan itself is kept, for if the policy is taken back. */
export function fitPlan(seats: readonly PlannedSeat[], policy: Policy): PlannedSeat[] {
  return seats.map((seat, i) => {
    if (i === 0 && !policy.organised) return { ...seat, sitter: "here", guest: undefined };
    return allows(policy, seat.sitter) ? seat : { ...seat, sitter: "invited" };
  });
}
