import { useLayoutEffect, useRef } from "preact/hooks";
import type { Board, Game, TurnReview } from "../../api/types";
import { Button } from "../../design/Button";
import { Icon } from "../../design/Icon";
import { Badge, markName, Sign } from "../../features/coach/Badge";
import { markOf } from "../../features/coach/marks";
import { type Review, reviewAddress } from "../../features/coach/review";
import { strokesOf } from "../../features/coach/strokes";
import { TurnMap, useStart } from "../../features/coach/TurnMap";
import { explainTurn } from "../../features/coach/words";
import { botLevelName } from "../../i18n/names";
import { bestOf, countsOf, fortuneOf, isTelling, levelOf, worstOf } from "./summary";
import { t } from "./text";

/** With fewer turns than this, one of them decides the whole grade. */
const FEW_TURNS = 4;

interface Props {
  game: Game;
  board: Board;
  review: Review;
}

/** `addressee` is whom the coach calls "you", unless that is the reader. */
export function Overview({ addressee, ...props }: Props & { addressee?: string }) {
  const { game, review } = props;
  const [worst, best] = [worstOf(review), bestOf(review)];
  const top = useRef<HTMLElement>(null);
  // It replaces the progress or a turn, and the focus would otherwise go with those.
  useLayoutEffect(() => top.current?.focus({ preventScroll: true }), []);
  return (
    <>
      <section ref={top} class="card review-grade" aria-label={t("summary")} tabIndex={-1}>
        {addressee && <p class="soft">{t("addressee", { name: addressee })}</p>}
        <Grade review={review} />
        {game.seats[review.seat - 1]?.helped && <p class="hint">{t("helped")}</p>}
      </section>
      {worst.length > 0 && (
        <section class="review-turns review-worst">
          <h2>{t("worst", { count: worst.length })}</h2>
          {worst.map((turn, index) => (
            <TurnCard key={turn.start_version} {...props} turn={turn} pictured={index === 0} />
          ))}
        </section>
      )}
      {best && (
        <section class="review-turns">
          <h2>{t("best")}</h2>
          <TurnCard {...props} turn={best} pictured={worst.length === 0} />
        </section>
      )}
      <div class="stack">
        {review.turns.length > 0 && <AllTurns {...props} />}
        <Button icon="people" href={`/g/${game.id}/review?seat=0`}>
          {t("otherSeat")}
        </Button>
        <p class="hint">{t("method")}</p>
      </div>
    </>
  );
}

function Grade({ review }: { review: Review }) {
  const own = review.turns.filter(({ stand_in }) => !stand_in);
  if (own.length === 0) return <h2>{t(review.turns.length > 0 ? "onlyStandIn" : "noTurns")}</h2>;
  const level = levelOf(review);
  return (
    <>
      {isTelling(review) ? (
        <>
          <h2>{t(`level.${level}`)}</h2>
          <p>
            {level === "beginner" ? t("like.none") : t("like", { level: botLevelName(level) })}{" "}
            {review.worst_turns.length === 0 && t("faultless")} {own.length < FEW_TURNS && t("few")}
          </p>
        </>
      ) : (
        <h2>{t("onlyDecided")}</h2>
      )}
      <ul class="review-counts">
        {countsOf(review).map(([mark, count]) => (
          <li key={mark}>
            <Sign mark={mark} />
            {t(`count.${mark}`, { count })}
          </li>
        ))}
      </ul>
      <p class="review-luck">
        <Icon name="dice" />
        {t(`luck.${fortuneOf(review)}`)}
      </p>
    </>
  );
}

function TurnCard({ turn, pictured, ...props }: Props & { turn: TurnReview; pictured: boolean }) {
  const { game, review } = props;
  return (
    <a class="card review-turn" href={reviewAddress(game.id, review.seat, turn.start_version)}>
      <span class="review-turn-head">
        <b class="grow">{t("round", { round: turn.round })}</b> <Badge mark={markOf(turn)} />
      </span>{" "}
      {pictured && <Picture {...props} turn={turn} />}
      <span class="row">
        <span class="grow">{explainTurn(turn, game.seats)[0]?.fact}</span>
        <Icon name="chevron" size={18} />
      </span>
    </a>
  );
}

function Picture({ game, board, review, turn }: Props & { turn: TurnReview }) {
  const start = useStart(game.id, review.seat, turn).value;
  return (
    <span class="review-picture" aria-hidden="true">
      {start && (
        <TurnMap
          {...{ board, start, turn }}
          strokes={strokesOf("played", turn.played, board, start)}
          still
        />
      )}
    </span>
  );
}

function AllTurns({ game, review }: Props) {
  return (
    <section class="review-turns">
      <h2>{t("all")}</h2>
      <ol class="review-all">
        {review.turns.map((turn) => (
          <li key={turn.start_version}>
            <a
              href={reviewAddress(game.id, review.seat, turn.start_version)}
              aria-label={`${t("round", { round: turn.round })}: ${markName(markOf(turn))}`}
            >
              {turn.round}
              <Sign mark={markOf(turn)} />
            </a>
          </li>
        ))}
      </ol>
    </section>
  );
}
