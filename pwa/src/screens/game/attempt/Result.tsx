import type { Board, TurnReview } from "../../../api/types";
import { Button } from "../../../design/Button";
import { Page } from "../../../design/Page";
import { Pending } from "../../../features/answers/Pending";
import { useAnswer } from "../../../features/answers/useAnswer";
import { Badge } from "../../../features/coach/Badge";
import { Lesson } from "../../../features/coach/Lesson";
import { compare, markOf } from "../../../features/coach/marks";
import { reviewAddress } from "../../../features/coach/review";
import { t } from "../../../features/coach/text";
import type { Attempt } from "./attempt";
import "./result.css";

interface Props {
  attempt: Attempt;
  board: Board;
  /** The turn as it was played in the game. */
  real: TurnReview | undefined;
  back: string;
  onAgain(): void;
}

/** The attempt's grade, beside the one that the real turn got. */
export function Result({ attempt, board, real, back, onAgain }: Props) {
  const { id, seat, start } = attempt;
  const answer = useAnswer("grade", () => attempt.grade());
  const turn = answer.value;
  if (!turn) {
    return (
      <Page title={t("try.grading")} back={back}>
        <Pending answer={answer} />
      </Page>
    );
  }
  const lead = (
    <dl class="try-verdicts">
      {real && (
        <div>
          <dt>{t("try.real")}</dt>
          <dd>
            <Badge mark={markOf(real)} />
          </dd>
        </div>
      )}
      <div>
        <dt>{t("try.new")}</dt>
        <dd>
          <Badge mark={markOf(turn)} />
        </dd>
      </div>
    </dl>
  );
  const title = t(real ? `try.${compare(turn, real)}` : "try.new");
  return (
    <Lesson game={start} {...{ board, seat, turn, title, back, lead }}>
      <Button class="grow" icon="undo" onClick={onAgain}>
        {t("try.again")}
      </Button>
      <Button kind="primary" class="grow" href={reviewAddress(id, seat)}>
        {t("try.done")}
      </Button>
    </Lesson>
  );
}
