import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";

export interface Answer<Value> {
  value?: Value;
  error?: unknown;
  retry(): void;
}

/** Asks once, and again when the key changes. An answer to an earlier key is never shown. */
export function useAnswer<Value>(
  key: string,
  ask: (signal: AbortSignal) => Promise<Value>,
): Answer<Value> {
  const tries = useSignal(0);
  const asked = `${tries.value} ${key}`;
  const answer = useSignal<{ to?: string; value?: Value; error?: unknown }>({});
  useEffect(() => {
    const controller = new AbortController();
    const settle = (outcome: { value?: Value; error?: unknown }) => {
      if (!controller.signal.aborted) answer.value = { to: asked, ...outcome };
    };
    ask(controller.signal).then(
      (value) => settle({ value }),
      (error) => settle({ error }),
    );
    return () => controller.abort();
  }, [asked]);
  return { ...(answer.value.to === asked ? answer.value : {}), retry: () => tries.value++ };
}
