import { useComputed } from "@preact/signals";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { call } from "../../../api/call";
import { DEFAULT_BOARD } from "../../../api/drawings/kept";
import { useGameDrawing } from "../../../api/drawings/useGameDrawing";
import type { Board } from "../../../api/types";
import { Page } from "../../../design/Page";
import { Pending } from "../../../features/answers/Pending";
import { useAnswer } from "../../../features/answers/useAnswer";
import { reviewAddress, useReview } from "../../../features/coach/review";
import { t } from "../../../features/coach/text";
import { noteNames } from "../../../i18n/people";
import { readGameCode } from "../../../model/gameCode";
import { path, query } from "../../../platform/router";
import { GameView } from "../GameScreen";
import { GameSession } from "../session";
import { Attempt } from "./attempt";
import { Result } from "./Result";

/** "Try again": a turn of a finished game on the game's own screen, and then its grade. */
export function AttemptScreen() {
  const [id, turn] = [readGameCode(path.value), Number(query("turn"))];
  const [tries, setTries] = useState(0);
  const answer = useAnswer(`${id} ${turn} ${tries}`, async (signal) => {
    const [attempt, { board }] = await Promise.all([
      Attempt.begin(id, turn, signal),
      call("GetBoard", { board_id: DEFAULT_BOARD, game_id: id }, { signal, retries: Infinity }),
    ]);
    return { attempt, board };
  });
  const start = answer.value?.attempt.start;
  const { drawing, error, retry } = useGameDrawing(id, start);
  if (start) noteNames(start.seats);
  if (answer.value && drawing) {
    return <Playing {...answer.value} onAgain={() => setTries(tries + 1)} />;
  }
  const failed = error ? { error, retry: async () => retry?.() } : {};
  return (
    <Page title={t("try.again")} back={`/g/${id}/review`}>
      <Pending answer={{ ...answer, value: undefined, ...failed }} />
    </Page>
  );
}

interface Props {
  attempt: Attempt;
  board: Board;
  onAgain(): void;
}

function Playing({ attempt, board, onAgain }: Props) {
  const { id, seat, start } = attempt;
  const session = useMemo(() => new GameSession(attempt, board, attempt.game.peek() ?? start), []);
  useLayoutEffect(() => {
    const stop = session.follow();
    session.dismissNote();
    return stop;
  }, []);
  // Asked for now, so that the first verdict is there when the turn ends.
  const review = useReview(id, seat).value;
  const real = review?.turns.find(({ start_version }) => start_version === start.version);
  const back = reviewAddress(id, seat, start.version);
  const ended = useComputed(() => attempt.over.value && !session.queue.playing.value).value;
  if (ended) return <Result {...{ attempt, board, real, back, onAgain }} />;
  return (
    <GameView session={session} back={back} ribbon={t("try.ribbon", { round: start.round })} />
  );
}
