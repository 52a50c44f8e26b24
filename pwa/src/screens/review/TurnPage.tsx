import { useEffect } from "preact/hooks";
import type { Board, Game, TurnReview } from "../../api/types";
import { Button, IconButton } from "../../design/Button";
import { Badge } from "../../features/coach/Badge";
import { Lesson } from "../../features/coach/Lesson";
import { markOf } from "../../features/coach/marks";
import { type Review, reviewAddress } from "../../features/coach/review";
import { navigate } from "../../platform/router";
import { t } from "./text";

const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

interface Props {
  game: Game;
  board: Board;
  review: Review;
  turn: TurnReview;
}

/** One turn of the review, with the way to its neighbours and to playing it again. */
export function TurnPage({ game, board, review, turn }: Props) {
  const { seat, turns } = review;
  const neighbor = (step: number) => turns[turns.indexOf(turn) + step];
  const go = (step: number) => {
    const next = neighbor(step);
    if (next) navigate(reviewAddress(game.id, seat, next.start_version), { replace: true });
  };
  useEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      const step = STEPS[event.key];
      const modified = event.ctrlKey || event.metaKey || event.altKey || event.shiftKey;
      // A held key would change the address more often than Safari allows.
      if (step && !modified && !event.repeat && !(event.target instanceof HTMLInputElement))
        go(step);
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, [turn]);
  // Not `disabled`, which would take the focus from whoever has stepped to the end.
  const stepping = (step: number) =>
    ({ kind: "plain", "aria-disabled": !neighbor(step), onClick: () => go(step) }) as const;
  return (
    <Lesson
      {...{ game, board, seat, turn }}
      title={t("round", { round: turn.round })}
      back={reviewAddress(game.id, seat)}
      verdict={<Badge mark={markOf(turn)} />}
    >
      <IconButton icon="step-back" label={t("previous")} {...stepping(-1)} />
      <Button
        kind="primary"
        class="grow"
        icon="undo"
        href={`/g/${game.id}/try?turn=${turn.start_version}`}
      >
        {t("tryAgain")}
      </Button>
      <IconButton icon="step-forward" label={t("next")} {...stepping(1)} />
    </Lesson>
  );
}
