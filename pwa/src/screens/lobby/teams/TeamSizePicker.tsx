import type { ModeOption, Rules } from "../../../api/types";
import { Choice } from "../../../design/forms/Choice";
import { ruleName, teamsName } from "../../../features/rules/names";
import { modeName } from "../../../i18n/names";
import { seatCounts, teamSizes } from "../../../model/options";
import { t } from "../text";
import { seatsNeeded } from "./evenness";

interface Props {
  modes: readonly ModeOption[];
  rules: Rules;
  seats: number;
  /** A game from a position cannot gain or lose a seat. */
  fixed?: boolean;
  onChange(change: Partial<Rules>): void;
}

export function TeamSizePicker({ modes, rules, seats, fixed, onChange }: Props) {
  const sizes = teamSizes(modes);
  if (sizes.length === 0) return null;
  const possible = (size: number) =>
    seatCounts(modes, rules.mode, size).some((count) => !fixed || count === seats);
  const hint = rules.team_size
    ? seatsNeeded(modes, rules, seats) || t("teams.hint")
    : !sizes.some(possible) &&
      (fixed ? t("teams.fixed") : t("teams.notIn", { mode: modeName(rules.mode) }));
  return (
    <Choice
      label={ruleName("teams")}
      value={rules.team_size}
      options={[0, ...sizes].map((size) => ({
        value: size,
        label: size ? t("teams.size", { size }) : teamsName(0),
        disabled: size > 0 && !possible(size),
      }))}
      onChange={(team_size) => onChange({ team_size })}
      hint={hint || undefined}
    />
  );
}
