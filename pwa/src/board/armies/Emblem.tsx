import type { Color } from "../../api/types";
import { armyStyle, heraldry } from "./armies";

/** An army's sign, on the shape that its badges have on the board. */
export function Emblem({ color, size = 20 }: { color: Color; size?: number }) {
  const { name, shape, sign } = heraldry(color);
  return (
    <svg
      class="emblem"
      viewBox="-12.5 -12.5 25 25"
      width={size}
      height={size}
      style={armyStyle(color)}
      aria-hidden="true"
    >
      <path
        d={shape}
        fill="var(--army)"
        stroke={`var(--army-${name}-line, var(--army-deep))`}
        stroke-linejoin="round"
      />
      <path d={sign} fill="var(--army-ink)" />
    </svg>
  );
}
