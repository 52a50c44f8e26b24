import { useId } from "preact/hooks";
import type { Mode, ModeOption, Rules } from "../../api/types";
import { Choice } from "../../design/forms/Choice";
import { Select } from "../../design/forms/Select";
import { Switch } from "../../design/forms/Switch";
import { Icon } from "../../design/Icon";
import type { IconName } from "../../design/icons";
import { roundLimitName, ruleName } from "../../features/rules/names";
import { modeGoal, modeName } from "../../i18n/names";
import { t } from "./text";

const ROUND_LIMITS = [0, 5, 10, 15, 20, 30, 50];
const SETUPS = ["SETUP_AUTOMATIC", "SETUP_DEAL", "SETUP_CLAIM"] as const;
const FORTIFY_RULES = ["FORTIFY_RULE_CHAIN", "FORTIFY_RULE_ADJACENT"] as const;
const CARD_VALUES = ["CARD_VALUES_RISING", "CARD_VALUES_FIXED"] as const;
/** In the order in which they are shown. */
const MODE_ICONS: Partial<Record<Mode, IconName>> = {
  MODE_CLASSIC: "globe",
  MODE_SECRET_MISSION: "target",
  MODE_CAPITALS: "crown",
  MODE_TWO_PLAYER: "swords",
};

type Option = (typeof SETUPS | typeof FORTIFY_RULES | typeof CARD_VALUES)[number];

interface Props {
  rules: Rules;
  onChange(change: Partial<Rules>): void;
}

interface ModeProps extends Props {
  modes: readonly ModeOption[];
  allows?(mode: Mode): boolean;
}

export function ModePicker({ rules, onChange, modes, allows }: ModeProps) {
  const name = useId();
  const shown = (Object.entries(MODE_ICONS) as [Mode, IconName][]).filter(([mode]) =>
    modes.some((option) => option.mode === mode),
  );
  return (
    <fieldset>
      <legend class="visually-hidden">{t("mode")}</legend>
      <div class="modes">
        {shown.map(([mode, icon]) => (
          <label key={mode}>
            <input
              class="covering-input"
              type="radio"
              name={name}
              checked={mode === rules.mode}
              disabled={allows && !allows(mode)}
              onChange={() => onChange({ mode })}
            />
            <Icon name={icon} size={24} />
            {modeName(mode)}
          </label>
        ))}
      </div>
      <p class="hint modes-goal">{modeGoal(rules)}</p>
    </fieldset>
  );
}

/** Every rule but the mode and the clock. A game from a position has no setup. */
export function Options({
  rules,
  onChange,
  option,
  laid,
}: Props & { option: ModeOption | undefined; laid?: boolean }) {
  const limits = [...new Set([...ROUND_LIMITS, rules.round_limit])].sort((a, b) => a - b);
  const choice = (field: "setup" | "fortify" | "card_values", values: readonly Option[]) => (
    <Choice
      label={ruleName(field)}
      value={rules[field]}
      options={values.map((value) => ({ value, label: ruleName(value) }))}
      onChange={(value) => onChange({ [field]: value })}
      hint={t(`${rules[field] as Option}.hint`)}
    />
  );
  return (
    <>
      {option?.short_game && (
        <Switch
          label={ruleName("short")}
          hint={t("short.hint")}
          checked={rules.short_game}
          onChange={(short_game) => onChange({ short_game })}
        />
      )}
      {!laid &&
        choice(
          "setup",
          SETUPS.filter((setup) => option?.setups.includes(setup)),
        )}
      {choice("fortify", FORTIFY_RULES)}
      {choice("card_values", CARD_VALUES)}
      <Select
        label={ruleName("rounds")}
        value={rules.round_limit}
        options={limits.map((count) => ({ value: count, label: roundLimitName(count) }))}
        onChange={(round_limit) => onChange({ round_limit })}
        hint={rules.round_limit ? t("rounds.hint") : undefined}
      />
    </>
  );
}

/** The options in a few words each. */
export function optionSummary(rules: Rules, laid = false): string[] {
  return [
    laid ? t("fromPosition") : `${ruleName("setup")}: ${ruleName(rules.setup as Option)}`,
    rules.short_game && ruleName("short"),
    `${ruleName("fortify")}: ${ruleName(rules.fortify as Option)}`,
    `${ruleName("card_values")}: ${ruleName(rules.card_values as Option)}`,
    rules.round_limit > 0 && roundLimitName(rules.round_limit),
  ].filter((text) => text !== false);
}
