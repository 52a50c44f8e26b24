import { useSignal } from "@preact/signals";
import type { ComponentProps } from "preact";
import { useEffect } from "preact/hooks";
import { Button } from "./Button";

/** Longer than the gap within a double tap, and shorter than it takes to read a new button. */
const WAKING_MS = 450;

/**
 * A button for what cannot be taken back. It may appear under a finger that is on its way to its
 * predecessor, so it wakes only once it has been left alone for a moment.
 */
export function GuardedButton({
  onPress,
  ...props
}: ComponentProps<typeof Button> & { onPress(): void }) {
  const awake = useSignal(false);
  const strayTaps = useSignal(0);
  useEffect(() => {
    const timer = setTimeout(() => (awake.value = true), WAKING_MS);
    return () => clearTimeout(timer);
  }, [strayTaps.value]);
  return (
    <Button
      {...props}
      class={`guarded ${props.class ?? ""}`}
      aria-disabled={!awake.value}
      onClick={() => (awake.peek() ? onPress() : strayTaps.value++)}
    />
  );
}
