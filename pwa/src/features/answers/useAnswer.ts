import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";

/** `shown` is the answer that this one is to replace. */
type Ask<Value> = (signal: AbortSignal, shown?: Value) => Promise<Value>;

export interface Answer<Value> {
  value?: Value;
  error?: unknown;
  /** The value stays meanwhile, and also if this fails. */
  reload(): Promise<void>;
  /** After an error, asks again what failed. */
  retry?(): Promise<void>;
}

export interface AnswerOptions {
  /** Shows the answer to an earlier key until the next has come, so that a search does not blink. */
  linger?: boolean;
}

/** Asks once, and again when the key changes. Only the last question's answer is taken. */
export function useAnswer<Value>(key: string, ask: Ask<Value>, { linger }: AnswerOptions = {}) {
  const last = useSignal<Omit<Answer<Value>, "reload"> & { key?: string }>({});
  const underWay = useRef<AbortController | undefined>(undefined);
  // A `reload` from an earlier render must not ask that render's question.
  const question = useRef({ key, ask });
  question.current = { key, ask };

  const replace = async (how: Ask<Value>): Promise<void> => {
    underWay.current?.abort();
    underWay.current = new AbortController();
    const [{ signal }, { key }] = [underWay.current, question.current];
    const shown = last.peek().key === key ? last.peek().value : undefined;
    const outcome = await how(signal, shown).then(
      (value) => ({ value }),
      (error) => ({ value: shown, error, retry: () => replace(how) }),
    );
    if (!signal.aborted) last.value = { key, ...outcome };
  };
  const reload = () => replace(question.current.ask);
  useEffect(() => {
    void reload();
    return () => underWay.current?.abort();
  }, [key]);

  const { value, error, retry } = last.value.key === key ? last.value : {};
  return { value: linger ? last.value.value : value, error, retry, reload, replace };
}
