import { computed, signal } from "@preact/signals";
import { followHistory, record } from "./history";

const url = signal(new URL(globalThis.location?.href ?? "http://localhost/"));

export const path = computed(() => url.value.pathname.replace(/(.)\/$/, "$1"));

export function query(name: string): string | null {
  return url.value.searchParams.get(name);
}

/** A value after the "#", where a link can carry a secret that no server or proxy will log. */
export function fragment(name: string): string | null {
  return new URLSearchParams(url.value.hash.slice(1)).get(name);
}

export function dropFragment(): void {
  navigate(url.peek().pathname + url.peek().search, { replace: true });
}

export function navigate(to: string, { replace = false } = {}): void {
  url.value = new URL(to, url.peek());
  record(url.peek().href, replace);
}

/** Follows the back button, and the app's own links without a page load. */
export function startRouting(): void {
  followHistory((address) => {
    url.value = new URL(address);
  });
  addEventListener("click", (event) => {
    const link = event.target instanceof Element ? event.target.closest("a") : null;
    const modified = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
    if (!link || modified || event.defaultPrevented) return;
    const elsewhere =
      link.origin !== location.origin || /^\/(v1|docs|root\.crt)\b/.test(link.pathname);
    if (elsewhere || link.target || link.hasAttribute("download")) return;
    event.preventDefault();
    navigate(link.href);
  });
}
