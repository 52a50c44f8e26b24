import { drawingOf } from "../../api/drawings/drawings";
import type { Feed } from "../../api/feed/feed";
import type { Game } from "../../api/types";
import { Board } from "../../board/Board";
import { t } from "./text";

/** The position that the game will start from, in the colours that the seats now have. */
export function StartingBoard({ feed, game }: { feed: Feed; game: Game }) {
  const position = feed.moves.value[0]?.events[0]?.game_created?.position;
  const drawing = drawingOf(game.rules?.board_id ?? "");
  if (!position || !drawing) return null;
  const { owners, troops } = position;
  return (
    <section
      class="lobby-board"
      aria-label={t("startingBoard")}
      style={{ "--shape": `${(100 * drawing.height) / drawing.width}%` }}
    >
      <Board still start="world" seats={game.seats} {...{ drawing, owners, troops }} />
    </section>
  );
}
