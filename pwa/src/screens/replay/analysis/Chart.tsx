import { useMemo } from "preact/hooks";
import type { GetAnalysisResponse, Seat, TurningPoint } from "../../../api/types";
import { armyStyle } from "../../../board/armies/armies";
import { Emblem } from "../../../board/armies/Emblem";
import { TeamMark } from "../../../board/armies/TeamMark";
import { seatName } from "../../../features/narration/words";
import { isolated } from "../../../i18n/bidi";
import { percent } from "../../../i18n/format";
import { teamName } from "../../../i18n/names";
import type { Playhead } from "../playhead";
import { t } from "../text";
import { type Measure, type Sample, seriesOf, valuesAt } from "./series";

interface Props {
  playhead: Playhead;
  measure: Measure;
  seats: readonly Seat[];
  analysis: GetAnalysisResponse | undefined;
  points: readonly TurningPoint[];
}

/** With more entries than this, a phone's legend has two rows. */
const ONE_ROW = 3;

/** In per cent of the chart's width. */
function across(version: number, last: number): number {
  return last > 1 ? ((version - 1) / (last - 1)) * 100 : 0;
}

function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

function valuesOf(seats: readonly Seat[], values: readonly number[]): number[] {
  return seats.map(({ number }) => values[number - 1] ?? 0);
}

/** Chances add up to one, so they are stacked as bands. The other measures are lines. */
function Plot({
  series,
  stacked,
  seats,
  last,
}: {
  series: Sample[];
  stacked: boolean;
  seats: readonly Seat[];
  last: number;
}) {
  const of = (values: readonly number[], count: number) => valuesOf(seats.slice(0, count), values);
  const top = Math.max(1, ...series.flatMap(({ values }) => valuesOf(seats, values)));
  const trace = (height: (values: readonly number[]) => number) =>
    series.map(
      ({ version, values }) => `${across(version, last).toFixed(2)} ${height(values).toFixed(1)}`,
    );
  const band = (index: number) => {
    const upper = trace((values) => 100 * sum(of(values, index)));
    const lower = trace((values) => 100 * sum(of(values, index + 1)));
    return `M${[...upper, ...lower.reverse()].join("L")}z`;
  };
  const line = (index: number) =>
    `M${trace((values) => 97 - (92 * (values[index] ?? 0)) / top).join("L")}`;
  return (
    <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
      {series.length > 0 &&
        seats.map(({ number, color }, index) => (
          <path
            key={number}
            class={stacked ? "chart-band" : "chart-line"}
            style={armyStyle(color)}
            d={stacked ? band(index) : line(number - 1)}
          />
        ))}
      {stacked &&
        series.length > 0 &&
        seats.map(
          ({ number, team }, index) =>
            index > 0 &&
            team !== seats[index - 1]?.team && (
              <path
                key={number}
                class="chart-divide"
                d={`M${trace((values) => 100 * sum(of(values, index))).join("L")}`}
              />
            ),
        )}
    </svg>
  );
}

/** The story of the game as a chart, which is also the slider. */
export function Chart({ playhead, measure, seats, analysis, points }: Props) {
  const timeline = playhead.whole.value;
  const { last } = timeline;
  const picture = timeline.at(playhead.version.value);
  const stacked = measure === "chance";
  // The same element again is not rendered again, and so dragging leaves the plot alone.
  const plot = useMemo(
    () => <Plot series={seriesOf(measure, timeline, analysis)} {...{ stacked, seats, last }} />,
    [measure, timeline, analysis, seats],
  );
  const values = valuesAt(measure, picture, analysis);
  // Allies have one chance between them.
  const teams = [...new Set(seats.map(({ team }) => team))].filter((team) => stacked && team);
  const alone = seats.filter(
    ({ number, kind, team }) =>
      !(stacked && (team || kind === "SEAT_KIND_NEUTRAL")) &&
      !picture.seats[number - 1]?.eliminated,
  );
  // By all that started, so that the map keeps its size as seats fall.
  const entries = teams.length || seats.length;
  const columns = entries > ONE_ROW ? Math.ceil(entries / 2) : entries;
  const where = { move: picture.version, last, round: playhead.subject.value.round };
  return (
    <div class="chart">
      <div
        class="chart-legend"
        style={{ "--columns": columns }}
        data-rows={entries > columns ? 2 : 1}
      >
        {teams.map((team) => {
          const members = seats.filter((seat) => seat.team === team);
          return (
            <span key={team} title={teamName(team)}>
              <TeamMark team={team} />
              {members.map(({ number, color }) => (
                <Emblem key={number} color={color} size={12} />
              ))}
              <span class="chart-name">{members.map(({ name }) => isolated(name)).join(", ")}</span>
              {percent(sum(valuesOf(members, values)))}
            </span>
          );
        })}
        {alone.map(({ number, color }) => (
          <span key={number} title={seatName(picture.seats, number)}>
            <Emblem color={color} size={16} />
            <span class="chart-name">{seatName(picture.seats, number)}</span>
            {stacked ? percent(values[number - 1] ?? 0) : (values[number - 1] ?? 0)}
          </span>
        ))}
      </div>
      <div class="chart-plot">
        {plot}
        {points.map(({ version }, index) => (
          <i
            key={version}
            class="chart-point"
            data-number={index + 1}
            style={{ left: `${across(version, last)}%` }}
          />
        ))}

        <i class="chart-needle" style={{ left: `${across(picture.version, last)}%` }} />
        <input
          type="range"
          min={1}
          max={last}
          value={picture.version}
          aria-label={t("slider")}
          aria-valuetext={t("position", where)}
          onInput={(event) => playhead.seek(event.currentTarget.valueAsNumber)}
          onPointerDown={(event) => {
            event.currentTarget.setPointerCapture(event.pointerId);
            seekTo(event, playhead);
          }}
          onPointerMove={(event) => event.buttons === 1 && seekTo(event, playhead)}
        />
      </div>
      <p class="chart-title">{t(`measure.${measure}`)}</p>
    </div>
  );
}

/** iOS moves a slider only when its thumb is hit, and a chart should follow any touch. */
function seekTo(
  event: PointerEvent & { currentTarget: HTMLInputElement },
  playhead: Playhead,
): void {
  const { left, width } = event.currentTarget.getBoundingClientRect();
  const share = (event.clientX - left) / width;
  playhead.seek(1 + Math.round(Math.min(1, share) * (playhead.timeline.value.last - 1)));
}
