import { useId } from "preact/hooks";
import type { Mode, ModeOption, Rules } from "../../api/types";
import { Choice } from "../../design/forms/Choice";
import { Select } from "../../design/forms/Select";
import { Switch } from "../../design/forms/Switch";
import { Icon } from "../../design/Icon";
import type { IconName } from "../../design/icons";
import { roundLimitName, ruleName, variantNames } from "../../features/rules/names";
import { percent } from "../../i18n/format";
import { modeGoal, modeName } from "../../i18n/names";
import { leastShare, setupsOf, USUAL_SHARE } from "../../model/options";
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

interface OptionProps extends Props {
  modes: readonly ModeOption[];
  option: ModeOption | undefined;
  /** The rules of a lobby whose game starts from a position. It has no setup. */
  laid?: Rules;
}

/** Fog and the shorter win, on a server that has them. One that cannot be had says why. */
function Variants({ rules, onChange, modes, option, laid }: OptionProps) {
  const shown = !!laid && !laid.fog;
  const least = leastShare(option);
  const share = percent((rules.win_percent || USUAL_SHARE) / 100);
  return (
    <>
      {setupsOf(option, true).length > 0 && (
        <Switch
          label={ruleName("fog")}
          hint={t(shown ? "fog.shown" : "fog.hint")}
          checked={rules.fog}
          disabled={shown}
          onChange={(fog) => onChange({ fog })}
        />
      )}
      {modes.some((each) => leastShare(each)) && (
        <Switch
          label={ruleName("share")}
          hint={least ? t("share.hint", { share }) : t("share.notHere")}
          checked={rules.win_percent > 0}
          disabled={!least}
          onChange={(on) => onChange({ win_percent: on ? USUAL_SHARE : 0 })}
        />
      )}
    </>
  );
}

/** Every rule but the mode, the teams and the clock. */
export function Options(props: OptionProps) {
  const { rules, onChange, option, laid } = props;
  const barred = (value: Option) =>
    SETUPS.some((setup) => setup === value && !setupsOf(option, rules.fog).includes(setup));
  const setups = SETUPS.filter((setup) => option?.setups.includes(setup));
  const limits = [...new Set([...ROUND_LIMITS, rules.round_limit])].sort((a, b) => a - b);
  const choice = (field: "setup" | "fortify" | "card_values", values: readonly Option[]) => (
    <Choice
      label={ruleName(field)}
      value={rules[field]}
      options={values.map((value) => ({ value, label: ruleName(value), disabled: barred(value) }))}
      onChange={(value) => onChange({ [field]: value })}
      hint={`${t(`${rules[field] as Option}.hint`)} ${values.some(barred) ? t("fog.setups") : ""}`.trim()}
    />
  );
  return (
    <>
      <Variants {...props} />
      {option?.short_game && (
        <Switch
          label={ruleName("short")}
          hint={t(rules.team_size ? "fit.short.teams" : "short.hint")}
          disabled={rules.team_size > 0}
          checked={rules.short_game}
          onChange={(short_game) => onChange({ short_game })}
        />
      )}
      {!laid && choice("setup", setups)}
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
    ...variantNames(rules),
    laid ? t("fromPosition") : `${ruleName("setup")}: ${ruleName(rules.setup as Option)}`,
    rules.short_game && ruleName("short"),
    `${ruleName("fortify")}: ${ruleName(rules.fortify as Option)}`,
    `${ruleName("card_values")}: ${ruleName(rules.card_values as Option)}`,
    rules.round_limit > 0 && roundLimitName(rules.round_limit),
  ].filter((text) => text !== false);
}
