import { computed } from "@preact/signals";
import { serverNow } from "../api/connection";
import { isolated } from "./bidi";
import { language } from "./language";

const UNITS = [
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
  ["second", 1],
] as const;

/** The English is British, in its lists and its dates. */
export const locale = computed(() => (language.value === "en" ? "en-GB" : language.value));

const listFormat = computed(() => new Intl.ListFormat(locale.value));

export function list(names: readonly string[]): string {
  // The first format of a page takes many milliseconds to make.
  if (names.length < 2) return isolated(names[0] ?? "");
  return listFormat.value.format(names.map(isolated));
}

const percentFormats: Record<string, Intl.NumberFormat> = {};

export function percent(share: number): string {
  const format = percentFormats[language.value] ?? new Intl.NumberFormat(language.value, PERCENT);
  percentFormats[language.value] = format;
  return format.format(share);
}

const PERCENT = { style: "percent" } as const;

/** In the largest unit that loses little: "90 seconds", "5 minutes", "2 days". */
export function duration(seconds: number): string {
  const [unit, size] =
    UNITS.find(([, size]) => seconds >= 2 * size || seconds === size) ?? UNITS[3];
  const style = { style: "unit", unit, unitDisplay: "long" } as const;
  return new Intl.NumberFormat(language.value, style).format(Math.round(seconds / size));
}

/** "5 minutes ago", "yesterday", or for a time to come "in 3 hours". */
export function ago(timestamp: string): string {
  const [then, now] = [Date.parse(timestamp), serverNow()];
  const seconds = (then - now) / 1000;
  const [unit, size] = UNITS.find(([, size]) => Math.abs(seconds) >= size) ?? UNITS[3];
  const format = new Intl.RelativeTimeFormat(language.value, { numeric: "auto" });
  // "Tomorrow" is a day of the calendar, which 47 hours from now seldom is.
  const midnight = (ms: number) => new Date(ms).setHours(0, 0, 0, 0) / 1000;
  if (unit === "day")
    return format.format(Math.round((midnight(then) - midnight(now)) / size), unit);
  return format.format(seconds < 0 && seconds > -60 ? 0 : Math.trunc(seconds / size), unit);
}
