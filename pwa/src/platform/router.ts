import { computed, signal } from "@preact/signals";

const here = () => new URL(globalThis.location?.href ?? "http://localhost/");
const url = signal(here());

export const path = computed(() => url.value.pathname.replace(/(.)\/$/, "$1"));

export function query(name: string): string | null {
  return url.value.searchParams.get(name);
}

/** A value after the "#", where a link can carry a secret that no server or proxy will log. */
export function fragment(name: string): string | null {
  return new URLSearchParams(url.value.hash.slice(1)).get(name);
}

export function dropFragment(): void {
  navigate(location.pathname + location.search, { replace: true });
}

export function navigate(to: string, { replace = false } = {}): void {
  history[replace ? "replaceState" : "pushState"](null, "", to);
  url.value = here();
}

/** Follows the back button, and the app's own links without a page load. */
export function startRouting(): void {
  addEventListener("popstate", () => {
    url.value = here();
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
