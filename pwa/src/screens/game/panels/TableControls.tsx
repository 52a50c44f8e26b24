import type { Feed } from "../../../api/feed/feed";
import { lazyScreen } from "../../../design/lazy";

const actions = lazyScreen(async () => (await import("./TableActions")).TableActions);

/** The table's part of the game menu, which is fetched only when that menu is opened. */
export function TableControls({ feed }: { feed: Feed }) {
  const { Screen } = actions();
  return Screen ? <Screen feed={feed} /> : null;
}
