import { useMemo } from "preact/hooks";
import type { Drawing } from "../../api/drawings/drawing";
import { landOf } from "../geometry";
import "../tints.css";
import "./picture.css";

/** A small, still picture of a board, with a path for each continent. It fills its parent's width. */
export function BoardPicture({ drawing }: { drawing: Drawing }) {
  return useMemo(
    () => (
      <svg
        class="board-picture"
        viewBox={`0 0 ${drawing.width} ${drawing.height}`}
        aria-hidden="true"
      >
        {drawing.continents.map(({ id, tint }) => (
          <path key={id} class={`board-tint-${tint}`} d={landOf(drawing, id)} />
        ))}
      </svg>
    ),
    [drawing],
  );
}
