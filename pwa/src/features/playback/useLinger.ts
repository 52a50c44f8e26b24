import { useEffect, useState } from "preact/hooks";

const LINGER_MS = 4000;

/** The value for a few seconds after it has changed, and then nothing. */
export function useLinger<T extends object>(value: T | undefined, ms = LINGER_MS): T | undefined {
  // Held weakly, since the value may be a secret of somebody who has passed the phone on.
  const [stale, setStale] = useState<WeakSet<T>>();
  useEffect(() => {
    const timer = setTimeout(() => setStale(new WeakSet(value ? [value] : [])), ms);
    return () => clearTimeout(timer);
  }, [value]);
  return value && stale?.has(value) ? undefined : value;
}
