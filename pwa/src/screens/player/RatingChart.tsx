import type { RatingPoint } from "../../api/types";
import { dayOf } from "./dayOf";
import { t } from "./text";

const STEP = 50;

/** A step for each game, since a club's games bunch on a few evenings. */
export function RatingChart({ points }: { points: readonly RatingPoint[] }) {
  const ratings = points.map((point) => point.rating);
  const [low, high] = [Math.min(...ratings), Math.max(...ratings)];
  const bottom = Math.floor(low / STEP) * STEP;
  const top = (Math.floor(high / STEP) + 1) * STEP;
  const line = ratings.map((rating, index) => `${index},${top - rating}`).join(" ");
  const [width, height] = [points.length - 1, top - bottom];
  const [since, until] = [dayOf(points[0]?.time), dayOf(points.at(-1)?.time)];
  const [first = 0, last = 0] = [ratings[0], ratings.at(-1)];
  return (
    <section class="card stack">
      <h2>{t("chart")}</h2>
      <div
        class="rating-chart"
        role="img"
        aria-label={t("chart.summary", { first, since, last, until, low, high })}
      >
        <div class="rating-chart-scale">
          <span>{top}</span>
          <span>{(top + bottom) / 2}</span>
          <span>{bottom}</span>
        </div>
        <svg viewBox={`0 0 ${width} ${height}`} preserveAspectRatio="none" aria-hidden="true">
          <polygon points={`0,${height} ${line} ${width},${height}`} />
          <path d={[0, height / 2, height].map((y) => `M0 ${y}H${width}`).join("")} />
          <polyline points={line} />
        </svg>
        <div class="rating-chart-days">
          <span>{since}</span>
          <span>{until}</span>
        </div>
      </div>
      <details class="rating-figures">
        <summary>{t("chart.table")}</summary>
        <table class="results-table">
          <thead>
            <tr>
              <th scope="col" class="results-subject">
                {t("chart.day")}
              </th>
              <th scope="col">{t("rating")}</th>
            </tr>
          </thead>
          <tbody>
            {points.map(({ time, rating }, index) => (
              <tr key={index}>
                <td class="results-subject">{dayOf(time)}</td>
                <td>{rating}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </details>
    </section>
  );
}
