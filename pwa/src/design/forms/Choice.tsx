import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";

interface Props<Value> {
  label: string;
  value: Value;
  options: readonly { value: Value; label: ComponentChildren; disabled?: boolean }[];
  onChange(value: Value): void;
  /** What the chosen option means. */
  hint?: string;
  hideLabel?: boolean;
}

/** Radio buttons, drawn as one segmented control. */
export function Choice<Value>({ label, value, options, onChange, hint, hideLabel }: Props<Value>) {
  const name = useId();
  return (
    <fieldset class="choice">
      <legend class={hideLabel ? "visually-hidden" : "label"}>{label}</legend>
      <div class="choice-options">
        {options.map((option) => (
          <label key={option.value}>
            <input
              type="radio"
              name={name}
              checked={option.value === value}
              disabled={option.disabled}
              onChange={() => onChange(option.value)}
            />
            <span>{option.label}</span>
          </label>
        ))}
      </div>
      {hint && <p class="hint">{hint}</p>}
    </fieldset>
  );
}
