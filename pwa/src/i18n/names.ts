import type { Named } from "../api/drawings/drawing";
import { drawingInView } from "../api/drawings/inView";
import type { Color, Mission, Mode, Rules, Seat } from "../api/types";
import { duration, list, percent } from "./format";
import { language } from "./language";
import { type TextKey, t } from "./text";

/** An id from a server that this app does not know still reads well enough. */
function named(kind: string, id: string): string {
  return t(`${kind}.${id}` as TextKey) || id.replaceAll("_", " ");
}

/** What a drawing calls its board, a continent or a territory, in the player's language. */
export function nameOf({ names }: Named): string {
  return names[language.value] || names.en || "";
}

function placeName(kind: "territories" | "continents", id: string): string {
  const place = drawingInView.value?.[kind].find((each) => each.id === id);
  return place ? nameOf(place) : id.replaceAll("_", " ");
}

export const territoryName = (id: string) => placeName("territories", id);
export const continentName = (id: string) => placeName("continents", id);
export const botLevelName = (level: string) => named("bot", level);
export const colorName = (color: Color) => named("color", color);
export const modeName = (mode: Mode) => named("mode", mode);

/** Teams go by letters, since every number on the map is a count of troops. */
export const teamLetter = (team: number) => "ABCD"[team - 1] ?? "";
export const teamName = (team: number) => t("team", { letter: teamLetter(team) });

function goalKey({ mode, short_game, team_size, win_percent }: Partial<Rules>): TextKey {
  if (win_percent) return team_size ? "goal.team.share" : "goal.share";
  if (team_size) return mode === "MODE_CAPITALS" ? "goal.team.capitals" : "goal.team";
  return short_game ? "goal.short" : (`goal.${mode ?? "MODE_CLASSIC"}` as TextKey);
}

/** How the game is won, in a few lines. */
export function modeGoal(rules: Partial<Rules> | undefined): string {
  const goal = t(goalKey(rules ?? {}), { share: percent((rules?.win_percent ?? 0) / 100) });
  const scoring = rules?.mode === "MODE_CAPITALS" ? "goal.rounds.capitals" : "goal.rounds";
  return rules?.round_limit ? `${goal} ${t(scoring, { count: rules.round_limit })}` : goal;
}

export function clockName(seconds: number): string {
  return seconds ? t("clock.each", { time: duration(seconds) }) : t("clock.none");
}

export function missionText(mission: Mission, seats: readonly Seat[]): string {
  if (mission.continents) {
    const { continents, any_others: count } = mission.continents;
    const others = count ? [t("mission.others", { count })] : [];
    return t("mission.continents", { names: list([...continents.map(continentName), ...others]) });
  }
  if (mission.territories) {
    const { count, min_troops: troops } = mission.territories;
    return t(troops > 1 ? "mission.manned" : "mission.territories", { count, troops });
  }
  const victim = seats.find((seat) => seat.number === mission.destroy_seat);
  return victim ? t("mission.destroy", { name: victim.name, color: colorName(victim.color) }) : "";
}
