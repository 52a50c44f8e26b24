import type { Signal } from "@preact/signals";

interface Props {
  label: string;
  name: Signal<string>;
  /** The name that stands if nothing is typed. */
  placeholder?: string;
  hideLabel?: boolean;
}

const LONGEST_NAME = 32;

export function NameField({ label, name, placeholder, hideLabel }: Props) {
  return (
    <label class="grow">
      <span class={hideLabel ? "visually-hidden" : "label"}>{label}</span>
      <input
        class="field"
        value={name.value}
        placeholder={placeholder}
        maxLength={LONGEST_NAME}
        autocomplete="off"
        autocapitalize="words"
        spellcheck={false}
        onInput={(event) => (name.value = event.currentTarget.value)}
      />
    </label>
  );
}
