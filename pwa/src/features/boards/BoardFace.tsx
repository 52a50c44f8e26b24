import { drawingOf } from "../../api/drawings/drawings";
import { BoardPicture } from "../../board/picture/BoardPicture";
import { boardName, summaryOf } from "./names";
import { t } from "./text";
import "./boards.css";

/** A board's picture, its name, its size and, if the server has listed it, whom it suits. */
export function BoardFace({ id }: { id: string }) {
  const drawing = drawingOf(id);
  const summary = summaryOf(id);
  const count = summary?.territory_count ?? drawing?.territories.length;
  const [fewest = 0, most = 0] = [summary?.fewest_seats, summary?.most_seats];
  return (
    <>
      <span class="boards-picture">{drawing && <BoardPicture drawing={drawing} />}</span>
      <span class="boards-words">
        <strong translate={false}>{boardName(id)}</strong>{" "}
        <span class="hint">{count && t("territories", { count })}</span>{" "}
        <span class="hint">
          {summary && t(fewest < most ? "suits.range" : "suits", { fewest, most })}
        </span>
      </span>
    </>
  );
}
