/** What the server found wrong with a map, in the player's language. */
import { refused } from "../../api/refusal";
import type { MapFlaw } from "../../api/types";
import { language } from "../../i18n/language";
import { refusalText } from "../../i18n/refusals";
import { t } from "./text";

type Key = Parameters<typeof t>[0];

/** Too varied for one sentence. The server's own says more, in English only. */
const DETAILED = ["bad_line", "bad_zip", "not_a_map", "bad_picture"];

function worded(kind: string, { cause, line, name }: MapFlaw, english: string): string {
  const text = t(`${kind}.${cause}` as Key);
  if (!text || (language.value === "en" && DETAILED.includes(cause))) return english;
  const place = [line > 0 && t("line", { line }), name && t("quoted", { name })].filter(Boolean);
  return place.length ? `${place.join(", ")}: ${text}` : text;
}

export function warningText(flaw: MapFlaw, english: string): string {
  return worded("warning", flaw, english);
}

export function problemText(error: unknown): string {
  if (refused(error, "MAP_UNPLAYABLE")) {
    const { cause, line, name = "" } = error.metadata;
    const flaw = { cause: String(cause), line: Number(line), name: String(name) };
    return worded("fault", flaw, error.detail);
  }
  if (refused(error, "TOO_LARGE")) {
    const limit = Number(error.metadata.limit);
    const values = { limit, megabytes: limit >> 20, megapixels: Math.floor(limit / 1e6) };
    return t(`large.${error.metadata.field}` as Key, values) || refusalText(error);
  }
  return refused(error, "ROUTE_NOT_FOUND") ? t("onlyTheWorld") : refusalText(error);
}
