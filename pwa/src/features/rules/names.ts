/** The rules in words. */
import type { Rules } from "../../api/types";
import { isolated } from "../../i18n/bidi";
import { percent } from "../../i18n/format";
import { clockName, modeName } from "../../i18n/names";
import { boardName } from "../boards/names";
import { t } from "./text";

export const ruleName = t;

export function roundLimitName(count: number): string {
  return count ? t("rounds.count", { count }) : t("rounds.none");
}

export function teamsName(size: number): string {
  return size ? t("teams.of", { size }) : t("teams.none");
}

function shareName(share: number): string {
  return share ? t("share.of", { share: percent(share / 100) }) : t("off");
}

/** Fog, teams and the shorter win in a few words each, as far as the game has them. */
export function variantNames({ fog, team_size, win_percent }: Partial<Rules> = {}): string[] {
  return [
    fog ? t("fog") : "",
    team_size ? teamsName(team_size) : "",
    win_percent ? `${t("share")}: ${shareName(win_percent)}` : "",
  ].filter(Boolean);
}

function inWords(rules: Rules): [string, string][] {
  const choice = (field: "setup" | "fortify" | "card_values"): [string, string] => [
    t(field),
    t(rules[field] as Parameters<typeof t>[0]),
  ];
  return [
    [t("mode"), modeName(rules.mode)],
    [t("clock"), clockName(rules.turn_seconds)],
    [t("short"), t(rules.short_game ? "on" : "off")],
    [t("fog"), t(rules.fog ? "on" : "off")],
    [t("teams"), teamsName(rules.team_size)],
    [t("share"), shareName(rules.win_percent)],
    choice("setup"),
    choice("fortify"),
    choice("card_values"),
    [t("rounds"), roundLimitName(rules.round_limit)],
  ];
}

export function differences(before: Rules, after: Rules) {
  const old = inWords(before);
  const changes = inWords(after)
    .map(([rule, now], index) => ({ rule, was: old[index]?.[1] ?? "", now }))
    .filter(({ was, now }) => was !== now);
  // By their ids, since two boards can have one name.
  if (before.board_id === after.board_id) return changes;
  const [was, now] = [boardName(before.board_id), boardName(after.board_id)];
  return [{ rule: t("board"), was: isolated(was), now: isolated(now) }, ...changes];
}
