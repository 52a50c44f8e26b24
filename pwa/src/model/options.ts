/** Reads the server's list of which seats, modes and options go together. */
import type { Mode, ModeOption, Rules, Setup, SideOption } from "../api/types";

/** What the form of a new game opens on. */
export const USUAL_RULES: Rules = {
  mode: "MODE_CLASSIC",
  setup: "SETUP_AUTOMATIC",
  fortify: "FORTIFY_RULE_CHAIN",
  card_values: "CARD_VALUES_RISING",
  short_game: false,
  turn_seconds: 0,
  round_limit: 0,
  board_id: "",
  fog: false,
  team_size: 0,
  win_percent: 0,
};

/** The share of the board, in per cent, that the app offers as a shorter win. */
export const USUAL_SHARE = 70;

export function mostSeats(modes: readonly ModeOption[]): number {
  return Math.max(0, ...modes.map((option) => option.seats));
}

/** The mode with this many seats, or else the one that is usual for that many. */
export function nearestOption(
  modes: readonly ModeOption[],
  mode: Mode,
  seats: number,
): ModeOption | undefined {
  const possible = modes.filter((option) => option.seats === seats);
  return possible.find((option) => option.mode === mode) ?? possible[0];
}

/** The numbers of seats that can play the mode, in teams of that size if one is given. */
export function seatCounts(modes: readonly ModeOption[], mode: Mode, teamSize = 0): number[] {
  return modes
    .filter((option) => option.mode === mode && (!teamSize || sideOf(option, teamSize)))
    .map((option) => option.seats);
}

/** The number of seats nearest to `seats` that can play the mode. Of two as near, the larger. */
export function nearestSeats(
  modes: readonly ModeOption[],
  mode: Mode,
  seats: number,
  teamSize = 0,
): number {
  const inTeams = seatCounts(modes, mode, teamSize);
  const counts = inTeams.length ? inTeams : seatCounts(modes, mode);
  return counts.sort((a, b) => Math.abs(a - seats) - Math.abs(b - seats) || b - a)[0] ?? seats;
}

// A server of release 1 lists neither `sides` nor `fog_setups`.

function sideOf(option: ModeOption, teamSize: number): SideOption | undefined {
  return option.sides?.find((side) => side.team_size === teamSize);
}

export function setupsOf(option: ModeOption | undefined, fog: boolean): Setup[] {
  return (fog ? option?.fog_setups : option?.setups) ?? [];
}

/** Every size of team that some game on the board has. */
export function teamSizes(modes: readonly ModeOption[]): number[] {
  const sizes = modes.flatMap((option) => option.sides ?? []).map((side) => side.team_size);
  return [...new Set(sizes)].filter(Boolean).sort();
}

/** The least share of the board that can win, or 0 if no share can. */
export function leastShare(option: ModeOption | undefined, teamSize = 0): number {
  return (option && sideOf(option, teamSize)?.least_win_percent) ?? 0;
}

/** While a table fills, its last team may be short. */
export function teamCount(seats: number, teamSize: number): number {
  return teamSize ? Math.max(2, Math.ceil(seats / teamSize)) : 0;
}

/**
 * The nearest rules that the option allows, so that the form never earns a refusal. Teams stay if
 * any of `modes` has them in this mode, since a table passes through uneven sizes as it grows.
 */
export function fitRules(
  rules: Rules,
  option: ModeOption | undefined,
  modes: readonly ModeOption[] = [],
): Rules {
  if (!option) return rules;
  const { mode, short_game } = option;
  const fog = !!rules.fog && setupsOf(option, true).length > 0;
  const setups = setupsOf(option, fog);
  const even = [option, ...modes].find(
    (each) => each.mode === mode && sideOf(each, rules.team_size),
  );
  const team_size = even ? rules.team_size : 0;
  const least = leastShare(even ?? option, team_size);
  const share = rules.win_percent >= least ? rules.win_percent : Math.max(least, USUAL_SHARE);
  return {
    ...rules,
    mode,
    setup: setups.includes(rules.setup) ? rules.setup : (setups[0] ?? rules.setup),
    short_game: rules.short_game && short_game && !team_size,
    fog,
    team_size,
    win_percent: rules.win_percent && least ? share : 0,
  };
}

/** How to lose a seat that the rules need: set `before`, and removing the seat then gives `after`. */
export interface Shrinking {
  now: Rules;
  before: Rules;
  after: Rules;
  keepsMode: boolean;
}

/** Undefined if no game has so few seats, or if the rules need no change. */
export function shrinking(
  modes: readonly ModeOption[],
  rules: Rules,
  seats: number,
): Shrinking | undefined {
  const option = nearestOption(modes, rules.mode, seats - 1);
  if (!option) return undefined;
  const after = fitRules(rules, option, modes);
  const before = fitRules(after, nearestOption(modes, after.mode, seats), modes);
  const needed = ["mode", "short_game", "team_size", "win_percent"] as const;
  const same = needed.every((rule) => (before[rule] || 0) === (rules[rule] || 0));
  if (same && !(rules.fog && after.setup !== rules.setup)) return undefined;
  return { now: rules, before, after, keepsMode: after.mode === rules.mode };
}
