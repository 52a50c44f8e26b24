import { useId } from "preact/hooks";

interface Props<Value> {
  label: string;
  value: Value;
  options: readonly { value: Value; label: string }[];
  onChange(value: Value): void;
  hint?: string;
  hideLabel?: boolean;
}

export function Select<Value>({ label, value, options, onChange, hint, hideLabel }: Props<Value>) {
  const id = useId();
  const choose = (index: number) => options[index] && onChange(options[index].value);
  return (
    <div class="select">
      <label class={hideLabel ? "visually-hidden" : "label"} for={id}>
        {label}
      </label>
      <select
        id={id}
        class="field"
        value={String(value)}
        onChange={(event) => choose(event.currentTarget.selectedIndex)}
      >
        {options.map((option) => (
          <option key={option.value} value={String(option.value)}>
            {option.label}
          </option>
        ))}
      </select>
      {hint && <p class="hint">{hint}</p>}
    </div>
  );
}
