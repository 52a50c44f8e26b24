import type { Feed } from "../../api/feed/feed";
import { mySeats } from "../../api/identity";
import type { Board, Game, Seat } from "../../api/types";
import { Emblem } from "../../board/armies/Emblem";
import { TeamMark } from "../../board/armies/TeamMark";
import { Button } from "../../design/Button";
import { Page } from "../../design/Page";
import { Pending } from "../../features/answers/Pending";
import { type Review, reviewAddress, useReview } from "../../features/coach/review";
import { hasCoach } from "../../model/coaching";
import { byTeam } from "../../model/teams";
import { query } from "../../platform/router";
import { Overview } from "./Overview";
import { turnAt } from "./summary";
import { TurnPage } from "./TurnPage";
import { t } from "./text";
import "./review.css";

/** "Your game": what the coach says of one seat's turns. */
export function ReviewScreen({ feed }: { feed: Feed }) {
  const [game, board] = [feed.game.value, feed.board.value];
  if (!game || !board) return null;
  const back = game.imported ? `/g/${game.id}/replay` : `/g/${game.id}`;
  const seats = byTeam(game.seats).filter(({ kind }) => kind !== "SEAT_KIND_NEUTRAL");
  const [mine, another] = mySeats(game);
  const asked = query("seat");
  const seat = asked || another ? seats.find(({ number }) => String(number) === asked) : mine;
  const obstacle = !hasCoach(game) ? "noCoach" : game.phase !== "PHASE_FINISHED" && "notOver";
  if (seat && !obstacle) {
    return (
      <SeatReview
        key={seat.number}
        {...{ game, board, seat, back }}
        own={seat === mine && !another}
      />
    );
  }
  return (
    <Page title={t("coach")} back={back}>
      <p>{t(obstacle || "whose")}</p>
      {!obstacle && (
        <ul class="review-seats">
          {seats.map(({ number, color, team, name }) => (
            <li key={number}>
              <Button wide href={reviewAddress(game.id, number)}>
                <Emblem color={color} size={22} />
                <TeamMark team={team} />
                <span class="grow">{name}</span>
              </Button>
            </li>
          ))}
        </ul>
      )}
    </Page>
  );
}

interface Props {
  game: Game;
  board: Board;
  seat: Seat;
  own: boolean;
  back: string;
}

function SeatReview({ game, board, seat, own, back }: Props) {
  const answer = useReview(game.id, seat.number);
  const review = answer.value;
  const turn = review && turnAt(review, Number(query("turn")));
  if (turn) return <TurnPage {...{ game, board, review, turn }} />;
  return (
    <Page title={own ? t("title") : t("title.of", { name: seat.name })} back={back} wide={!!review}>
      {review ? (
        <Overview {...{ game, board, review }} addressee={own ? undefined : seat.name} />
      ) : answer.error ? (
        <Pending answer={answer} />
      ) : (
        <Progress part={answer.part} />
      )}
    </Page>
  );
}

function Progress({ part }: { part?: Review }) {
  const [done = 0, all = 0] = [part?.turns.length, part?.turn_count];
  return (
    <div class="card stack review-progress">
      <p id="review-progress" role="status">
        {t("working")}
      </p>
      <progress aria-labelledby="review-progress" max={all || 1} value={done} />
      <p class="soft">{all > 0 && t("progress", { done, all })}</p>
    </div>
  );
}
