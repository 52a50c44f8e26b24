import type { Mode, Rules } from "../api/types";

export const FEWEST_SEATS = 2;
export const MOST_SEATS = 6;
export const BOT_LEVELS = ["easy", "normal", "hard"] as const;
export const MODES = [
  "MODE_CLASSIC",
  "MODE_SECRET_MISSION",
  "MODE_CAPITALS",
  "MODE_TWO_PLAYER",
] as const satisfies Mode[];

export const USUAL_RULES: Rules = {
  mode: "MODE_CLASSIC",
  setup: "SETUP_AUTOMATIC",
  fortify: "FORTIFY_RULE_CHAIN",
  card_values: "CARD_VALUES_RISING",
  short_game: false,
  turn_seconds: 0,
  round_limit: 0,
  board_id: "world",
};

export const canClaim = (mode: Mode) => mode === "MODE_CLASSIC" || mode === "MODE_CAPITALS";
export const canBeShort = (mode: Mode, seats: number) => mode === "MODE_CAPITALS" && seats >= 4;
export const seatsFit = (mode: Mode, seats: number) =>
  (mode === "MODE_TWO_PLAYER") === (seats === 2);

/** The nearest rules that this many seats can play by, so that the form never earns a refusal. */
export function fitRules(rules: Rules, seats: number): Rules {
  const usual = seats === 2 ? "MODE_TWO_PLAYER" : "MODE_CLASSIC";
  const mode = seatsFit(rules.mode, seats) ? rules.mode : usual;
  return {
    ...rules,
    mode,
    setup: rules.setup === "SETUP_CLAIM" && !canClaim(mode) ? "SETUP_DEAL" : rules.setup,
    short_game: rules.short_game && canBeShort(mode, seats),
  };
}
