import { IconButton } from "./Button";
import { t } from "./text";

interface Props {
  label: string;
  least: number;
  most: number;
  value: number;
  onChange(value: number): void;
}

/** A whole number: dragged to about the right size, and stepped to the exact one. */
export function Slider({ label, least, most, value, onChange }: Props) {
  const share = most > least ? (value - least) / (most - least) : 1;
  return (
    <div class="slider">
      <IconButton
        icon="minus"
        label={t("fewer")}
        data-repeats
        disabled={value <= least}
        onClick={() => onChange(value - 1)}
      />
      <input
        type="range"
        aria-label={label}
        min={least}
        max={most}
        value={value}
        style={{ "--share": `${100 * share}%` }}
        onInput={(event) => onChange(event.currentTarget.valueAsNumber)}
      />
      <IconButton
        icon="plus"
        label={t("more")}
        data-repeats
        disabled={value >= most}
        onClick={() => onChange(value + 1)}
      />
    </div>
  );
}
