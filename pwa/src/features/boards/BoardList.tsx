import { useSignal } from "@preact/signals";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { BoardSummary } from "../../api/types";
import { Button } from "../../design/Button";
import { Icon } from "../../design/Icon";
import { BoardFace } from "./BoardFace";
import { listedBoards, refreshBoards } from "./ownBoards";
import { t } from "./text";

/** Each picture is a whole drawing to fetch. */
const OWN_AT_ONCE = 6;

interface Props {
  current: string;
  onChoose(id: string): void;
}

export function BoardList(props: Props) {
  const shown = useSignal(OWN_AT_ONCE);
  const ownSection = useRef<HTMLElement>(null);
  useEffect(() => void refreshBoards(), []);
  useLayoutEffect(() => {
    // The button for more may be gone, so the focus goes to the first board that it brought.
    const first = shown.value - OWN_AT_ONCE;
    if (first) ownSection.current?.querySelectorAll("button")[first]?.focus();
  }, [shown.value]);
  const boards = listedBoards.value;
  const own = boards.filter((board) => !board.built_in);
  return (
    <>
      {boards.length === 0 && <p role="status">{t("list.waiting")}</p>}
      <Tiles boards={boards.filter((board) => board.built_in)} {...props} />
      {own.length > 0 && (
        <section class="stack" ref={ownSection}>
          <h3 class="label">{t("list.own")}</h3>
          <Tiles boards={own.slice(0, shown.value)} {...props} />
          {own.length > shown.value && (
            <Button onClick={() => (shown.value += OWN_AT_ONCE)}>{t("list.more")}</Button>
          )}
        </section>
      )}
    </>
  );
}

/** Buttons and not radio buttons, whose arrow keys would change a lobby's board at every step. */
function Tiles({ boards, current, onChoose }: Props & { boards: BoardSummary[] }) {
  return (
    <ul class="boards-tiles">
      {boards.map(({ id }) => (
        <li key={id}>
          <button
            type="button"
            class="boards-tile"
            aria-current={id === current || undefined}
            onClick={() => onChoose(id)}
          >
            <BoardFace id={id} />
            {id === current && <Icon name="check" />}
          </button>
        </li>
      ))}
    </ul>
  );
}
