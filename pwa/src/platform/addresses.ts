/** The app's addresses, for the shell that shows them and the worker that opens them offline. */

/** Every screen but a game's. ID stands for a player's id. */
const PAGES = [
  "/",
  "/admin",
  "/install",
  "/learn",
  "/new",
  "/players/ID",
  "/settings",
  "/standings",
] as const;

export type PageAddress = (typeof PAGES)[number];

export function pageAt(path: string): PageAddress | undefined {
  const address = path.replace(/(.)\/$/, "$1").replace(/^\/players\/[^/]+$/, "/players/ID");
  return PAGES.find((page) => page === address);
}

/** Whether the app answers there, and not the gateway with its API or its files. */
export function isAppPath(path: string): boolean {
  return path.startsWith("/g/") || path === "/join" || pageAt(path) !== undefined;
}
