import { signal, useSignal } from "@preact/signals";
import { useId, useLayoutEffect } from "preact/hooks";
import { refusalText } from "../i18n/refusals";
import { Icon } from "./Icon";

const current = signal<{ text: string; bad: boolean; key: number } | undefined>(undefined);
/** A modal dialog makes the rest of the page inert, so the topmost one shows the toast. */
const hosts = signal<string[]>([]);
let timer: ReturnType<typeof setTimeout>;

export function toast(text: string, bad = false): void {
  current.value = { text, bad, key: performance.now() };
  clearTimeout(timer);
  const readingMs = 2500 + 45 * text.length;
  timer = setTimeout(() => (current.value = undefined), readingMs);
}

export function toastError(error: unknown): void {
  if (!(error instanceof Error && "reason" in error)) console.error(error);
  toast(refusalText(error), true);
}

/** Does the work and tells whether it succeeded. If not, a toast says why. */
export async function attempt(work: () => Promise<unknown>): Promise<boolean> {
  try {
    await work();
    return true;
  } catch (error) {
    toastError(error);
    return false;
  }
}

/** `attempt` for a control that is busy meanwhile, and so cannot start its work twice. */
export function useAttempt() {
  const busy = useSignal(false);
  const run = async (work: () => Promise<unknown>): Promise<boolean> => {
    if (busy.peek()) return false;
    busy.value = true;
    const succeeded = await attempt(work);
    busy.value = false;
    return succeeded;
  };
  return [busy.value, run] as const;
}

export function Toasts() {
  const id = useId();
  useLayoutEffect(() => {
    hosts.value = [...hosts.peek(), id];
    return () => {
      hosts.value = hosts.peek().filter((host) => host !== id);
    };
  }, [id]);
  const shown = hosts.value.at(-1) === id && current.value;
  return (
    <div class="toasts" role="status">
      {shown && (
        <p class="toast" key={shown.key}>
          <Icon name={shown.bad ? "warning" : "info"} />
          {shown.text}
        </p>
      )}
    </div>
  );
}
