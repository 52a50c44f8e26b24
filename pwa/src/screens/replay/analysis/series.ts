import type { Game, GetAnalysisResponse, Seat } from "../../../api/types";
import { holdingsOf, type Picture } from "../../../model/picture";
import { areAllies, byTeam } from "../../../model/teams";
import type { Timeline } from "../timeline";

export const MEASURES = ["chance", "troops", "territories", "income"] as const;
export type Measure = (typeof MEASURES)[number];

/** One measure of every seat, after one move. */
export interface Sample {
  version: number;
  values: readonly number[];
}

/** A chart is a few hundred pixels wide, and more samples would only slow it down. */
const MOST_SAMPLES = 400;

/** The seats that the chart shows, team by team. While fog lies, only a viewer's side has totals. */
export function chartedSeats({ seats, rules, phase, viewer_seat }: Game): Seat[] {
  const hidden = rules?.fog && phase !== "PHASE_FINISHED";
  return byTeam(seats).filter(
    ({ number }) => !hidden || number === viewer_seat || areAllies(seats, number, viewer_seat),
  );
}

export function seriesOf(
  measure: Measure,
  timeline: Timeline,
  analysis: GetAnalysisResponse | undefined,
): Sample[] {
  const seats = timeline.at(timeline.last).seats.length;
  if (measure === "chance") {
    return thinned(analysis?.turns ?? [], seats).map(({ version, win_chances }) => ({
      version,
      values: win_chances,
    }));
  }
  return thinned([...timeline.turns, timeline.last], seats).map((version) => ({
    version,
    values: valuesIn(timeline.at(version), measure),
  }));
}

/** Each seat's value after a move. Chances are known only as of the last turn's end. */
export function valuesAt(
  measure: Measure,
  picture: Picture,
  analysis: GetAnalysisResponse | undefined,
): readonly number[] {
  if (measure !== "chance") return valuesIn(picture, measure);
  const turns = analysis?.turns ?? [];
  return (
    (turns.findLast(({ version }) => version <= picture.version) ?? turns[0])?.win_chances ?? []
  );
}

function valuesIn(picture: Picture, measure: Exclude<Measure, "chance">): number[] {
  return picture.seats.map((seat) => holdingsOf(picture, seat)[measure]);
}

/** Drops whole rounds, since a seat is at its best right after its turn and the lines would saw. */
function thinned<Item>(items: readonly Item[], seats: number): readonly Item[] {
  if (items.length <= MOST_SAMPLES) return items;
  const stride = seats * Math.ceil(items.length / MOST_SAMPLES / seats);
  return items.filter((_, index) => index % stride === 0 || index === items.length - 1);
}
