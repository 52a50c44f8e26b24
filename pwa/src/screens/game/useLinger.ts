import { useEffect, useState } from "preact/hooks";

const LINGER_MS = 4000;

/** The value for a few seconds after it has changed, and then nothing. */
export function useLinger<T>(value: T): T | undefined {
  const [stale, setStale] = useState<T | undefined>(undefined);
  useEffect(() => {
    const timer = setTimeout(() => setStale(value), LINGER_MS);
    return () => clearTimeout(timer);
  }, [value]);
  return value === stale ? undefined : value;
}
