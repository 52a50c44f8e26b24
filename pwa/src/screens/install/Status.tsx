import type { ComponentChildren } from "preact";
import { Icon } from "../../design/Icon";

interface Props {
  icon: "check" | "warning" | "info";
  children: ComponentChildren;
}

/** A line that a screen reader says again whenever it changes. */
export function Status({ icon, children }: Props) {
  return (
    <p class={`install-status install-${icon}`} role="status">
      <Icon name={icon} />
      <span class="grow">{children}</span>
    </p>
  );
}
