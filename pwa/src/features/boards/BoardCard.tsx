import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { DEFAULT_BOARD } from "../../api/drawings/kept";
import { player } from "../../api/identity";
import type { Rules } from "../../api/types";
import { Button } from "../../design/Button";
import { BoardFace } from "./BoardFace";
import { BoardSheet, type Choose } from "./BoardSheet";
import { waitingMap } from "./mapFiles";
import { summaryOf } from "./names";
import { onlyTheWorld, refreshBoards } from "./ownBoards";
import { t } from "./text";

/** On a larger board, a setup by hand takes longer than people expect. */
const MOST_TO_SET_UP_BY_HAND = 60;

/** The board of a game that has not started. With `onChoose`, it can be changed. */
export function BoardCard({ rules, onChoose }: { rules: Rules; onChoose?: Choose }) {
  const id = rules.board_id || DEFAULT_BOARD;
  const picked = useSignal(onChoose && waitingMap.peek());
  const choosing = useSignal(!!picked.value);
  useEffect(() => {
    waitingMap.value = undefined;
    void refreshBoards();
  }, [player.value?.id]);
  const close = () => {
    choosing.value = false;
    picked.value = undefined;
  };
  const large = (summaryOf(id)?.territory_count ?? 0) > MOST_TO_SET_UP_BY_HAND;
  const byHand = large && onChoose && rules.setup !== "SETUP_AUTOMATIC";
  return (
    <>
      {!onlyTheWorld.value && (
        <section class="card stack" aria-label={t("board")}>
          <div class="boards-card">
            <BoardFace id={id} />
          </div>
          {byHand && <p class="hint">{t("byHand")}</p>}
          {onChoose && (
            <Button icon="globe" onClick={() => (choosing.value = true)}>
              {t("change")}
            </Button>
          )}
        </section>
      )}
      {choosing.value && onChoose && (
        <BoardSheet current={id} picked={picked.value} onChoose={onChoose} onClose={close} />
      )}
    </>
  );
}
