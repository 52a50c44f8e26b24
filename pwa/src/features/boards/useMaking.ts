import { useSignal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";

interface Making<Made> {
  busy?: boolean;
  made?: Made;
  error?: unknown;
}

/** One board at a time on its way from the server. Closing the form gives it up. */
export function useMaking<Made>() {
  const state = useSignal<Making<Made>>({});
  const closing = useMemo(() => new AbortController(), []);
  useEffect(() => () => closing.abort(), []);
  const make = async (work: (signal: AbortSignal) => Promise<Made>) => {
    if (state.peek().busy) return;
    state.value = { made: state.peek().made, busy: true };
    try {
      state.value = { made: await work(closing.signal) };
    } catch (error) {
      state.value = { error };
    }
  };
  return { ...state.value, make };
}
