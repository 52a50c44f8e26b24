import { computed, signal } from "@preact/signals";

const SLOW_MS = 2500;
const PROBE_MS = 3000;

const down = signal(false);
const overdue = signal(0);
const networked = signal(globalThis.navigator?.onLine !== false);
for (const event of ["online", "offline"]) {
  globalThis.addEventListener?.(event, () => (networked.value = navigator.onLine));
}
let clockOffset = 0;
let probe: ReturnType<typeof setInterval> | undefined;

export const connection = computed(() =>
  down.value ? "offline" : overdue.value > 0 ? "slow" : "online",
);

/** The server does not answer, although this device has a network. It may be down. */
export function serverSilent(): boolean {
  return down.value && networked.value;
}

export function reportUp(): void {
  down.value = false;
  clearInterval(probe);
  probe = undefined;
}

export function reportDown(): void {
  down.value = true;
  // A screen that makes no further call must still learn that the server is back.
  probe ??= setInterval(async () => {
    const response = await fetch("/readyz", { cache: "no-store" }).catch(() => undefined);
    if (response?.ok) reportUp();
  }, PROBE_MS);
}

/** Counts the connection as slow for as long as this answer is overdue. */
export async function awaited<T>(answer: Promise<T>): Promise<T> {
  let late = false;
  const timer = setTimeout(() => {
    late = true;
    overdue.value++;
  }, SLOW_MS);
  try {
    return await answer;
  } finally {
    clearTimeout(timer);
    if (late) overdue.value--;
  }
}

/** Waits before another try: longer each time, but no longer than the connection is down. */
export function backOff(failures: number): Promise<void> {
  const ms = Math.min(250 * 2 ** failures, 4000) * (0.75 + Math.random() / 2);
  return new Promise((resolve) => {
    const finish = () => {
      clearTimeout(timer);
      globalThis.removeEventListener?.("online", finish);
      resolve();
    };
    const timer = setTimeout(finish, ms);
    globalThis.addEventListener?.("online", finish);
  });
}

export function reportServerTime(time: string): void {
  clockOffset = Date.parse(time) - Date.now();
}

/** The server's time in milliseconds. A phone's own clock may be minutes off. */
export function serverNow(): number {
  return Date.now() + clockOffset;
}
