import type { GetAnalysisResponse } from "../api/types";
import { holdingsOf, type Picture } from "../board/picture";
import type { Timeline } from "./timeline";

export const MEASURES = ["chance", "troops", "territories", "income"] as const;
export type Measure = (typeof MEASURES)[number];

/** One measure of every seat, after one move. */
export interface Sample {
  version: number;
  values: readonly number[];
}

/** A chart is a few hundred pixels wide, and more samples would only slow it down. */
const MOST_SAMPLES = 400;

export function seriesOf(
  measure: Measure,
  timeline: Timeline,
  analysis: GetAnalysisResponse | undefined,
): Sample[] {
  if (measure === "chance") {
    return thinned(analysis?.turns ?? []).map(({ version, win_chances }) => ({
      version,
      values: win_chances,
    }));
  }
  return thinned([...timeline.turns, timeline.last]).map((version) => ({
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

function thinned<Item>(items: readonly Item[]): Item[] {
  const stride = Math.ceil(items.length / MOST_SAMPLES);
  return items.filter((_, index) => index % stride === 0 || index === items.length - 1);
}
