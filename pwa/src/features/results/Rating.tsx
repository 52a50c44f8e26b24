import type { GameResult, Standing } from "../../api/types";
import { t } from "./text";
import "./results.css";

export function Rating({ standing }: { standing: Standing }) {
  return (
    <>
      {standing.rating}
      {standing.provisional && (
        <>
          <span aria-hidden="true">?</span>
          <span class="visually-hidden"> {t("provisional")}</span>
        </>
      )}
    </>
  );
}

export function RatingChange({ result }: { result: GameResult }) {
  const change = result.rating_after - result.rating_before;
  const sign = change < 0 ? "\u2212" : "+";
  return (
    <b class="rating-change" data-loss={change < 0}>
      {`${sign}${Math.abs(change)}`}
    </b>
  );
}
