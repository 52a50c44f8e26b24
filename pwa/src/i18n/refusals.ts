import { Refusal } from "../api/refusal";
import type { Reason } from "../api/types";
import { duration } from "./format";
import { language } from "./language";
import { territoryName } from "./names";
import type { Values } from "./phrase";
import { type TextKey, t } from "./text";

/** Their cause is too varied for one sentence; the server's own names it, in English only. */
const DETAILED: Reason[] = [
  "INVALID_FIELD",
  "IMPOSSIBLE_RULES",
  "IMPOSSIBLE_POSITION",
  "LIMIT_REACHED",
  "TOO_LARGE",
];

/** Why something failed, in the player's language. */
export function refusalText(error: unknown): string {
  if (!(error instanceof Refusal)) return t("refusal.INTERNAL");
  const { reason, detail, metadata } = error;
  // A limit has a name, and a field is the last part of a path such as "seats[1].name".
  const subject = String(metadata.name ?? metadata.field).replace(/.*\./, "");
  const exact = t(`refusal.${reason}.${subject}` as TextKey);
  if (exact) return exact;
  if (detail && language.value === "en" && DETAILED.includes(reason)) return detail;
  const values: Values = { ...metadata };
  for (const key of ["territory", "source", "target"]) {
    if (key in values) values[key] = territoryName(String(values[key]));
  }
  values.count ??= metadata.troops ?? metadata.cards ?? metadata.most ?? 0;
  values.time = duration(Math.ceil(Number(metadata.retry_seconds ?? 1)));
  return t(`refusal.${reason}`, values) || detail;
}
