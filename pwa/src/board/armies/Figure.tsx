import { type Arm, FIGURES } from "./figures";

export function Figure({ symbol, size = 32 }: { symbol: Arm; size?: number }) {
  return (
    <svg viewBox="0 0 48 48" width={size} height={size} aria-hidden="true">
      <path d={FIGURES[symbol]} fill="currentColor" fill-rule="evenodd" />
    </svg>
  );
}
