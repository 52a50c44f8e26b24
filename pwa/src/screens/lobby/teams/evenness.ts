import type { Game, ModeOption, Rules, Seat } from "../../../api/types";
import { language } from "../../../i18n/language";
import { teamName } from "../../../i18n/names";
import { seatCounts, teamCount } from "../../../model/options";
import { t } from "../text";

type Table = Pick<Game, "rules" | "seats">;

/** The seats of each team, from team 1. A team may be empty. None without teams. */
export function teamsOf({ rules, seats }: Table): Seat[][] {
  const length = teamCount(seats.length, rules?.team_size ?? 0);
  return Array.from({ length }, (_, index) => seats.filter(({ team }) => team === index + 1));
}

export function areUneven(game: Table): boolean {
  return teamsOf(game).some((team) => team.length !== game.rules?.team_size);
}

/** Why so many seats make no even teams, or "" if they do. */
export function seatsNeeded(modes: readonly ModeOption[], rules: Rules, seats: number): string {
  const { mode, team_size: size } = rules;
  const counts = seatCounts(modes, mode, size);
  if (!size || counts.length === 0 || counts.includes(seats)) return "";
  const either = new Intl.ListFormat(language.value === "en" ? "en-GB" : language.value, {
    type: "disjunction",
  });
  return t("teams.seats", { size, counts: either.format(counts.map(String)), seats });
}

/** What keeps the teams from being even, or "" if nothing does. */
export function unevenness(game: Table, modes: readonly ModeOption[]): string {
  if (!game.rules || !areUneven(game)) return "";
  const size = game.rules.team_size;
  const teams = teamsOf(game);
  const from = teamName(teams.findIndex((team) => team.length > size) + 1);
  const to = teamName(teams.findIndex((team) => team.length < size) + 1);
  return game.seats.length === size * teams.length
    ? t("teams.move", { from, to })
    : seatsNeeded(modes, game.rules, game.seats.length);
}
