import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Board } from "../../api/types";
import { Button } from "../../design/Button";
import { Icon } from "../../design/Icon";
import { BoardFace } from "./BoardFace";
import { problemText } from "./flaws";
import { t } from "./text";

interface Props {
  /** What is being done, while it is. */
  doing?: string | false;
  board?: Board;
  error?: unknown;
  children?: ComponentChildren;
  onChoose(id: string): void;
}

/** How the making of a board goes, and the board or the refusal that came of it. */
export function Outcome({ doing, board, error, children, onChoose }: Props) {
  const end = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (board || error) end.current?.scrollIntoView({ block: "nearest" });
  }, [board, error]);
  return (
    <div class="stack" ref={end}>
      <div class="stack" role="status">
        {doing && (
          <label class="boards-progress hint">
            {doing}
            <progress />
          </label>
        )}
        {board && !doing && (
          <>
            <div class="boards-made">
              <BoardFace id={board.id} />
            </div>
            {children}
          </>
        )}
      </div>
      {!!error && (
        <p class="note" role="alert">
          <Icon name="warning" />
          <span class="grow">{problemText(error)}</span>
        </p>
      )}
      {board && !doing && (
        <Button kind="primary" onClick={() => onChoose(board.id)}>
          {t("use")}
        </Button>
      )}
    </div>
  );
}
