/** Reads the server's list of which seats, modes and options go together. */
import type { Mode, ModeOption, Rules } from "../api/types";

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

/** The number of seats nearest to `seats` that can play the mode. */
export function nearestSeats(modes: readonly ModeOption[], mode: Mode, seats: number): number {
  const counts = modes.filter((option) => option.mode === mode).map((option) => option.seats);
  return counts.sort((a, b) => Math.abs(a - seats) - Math.abs(b - seats))[0] ?? seats;
}

/** The nearest rules that the option allows, so that the form never earns a refusal. */
export function fitRules(rules: Rules, option: ModeOption | undefined): Rules {
  if (!option) return rules;
  const { mode, setups, short_game } = option;
  return {
    ...rules,
    mode,
    setup: setups.includes(rules.setup) ? rules.setup : (setups[0] ?? rules.setup),
    short_game: rules.short_game && short_game,
  };
}

/** How to lose a seat that the rules need: set `before`, and removing the seat then gives `after`. */
export interface Shrinking {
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
  const after = fitRules(rules, option);
  const before = fitRules(after, nearestOption(modes, after.mode, seats));
  if (before.mode === rules.mode && before.short_game === rules.short_game) return undefined;
  return { before, after, keepsMode: after.mode === rules.mode };
}
