import { expect, test } from "vitest";
import type { GetAnalysisResponse, TurningPoint } from "../../../api/types";
import { pointsFor } from "./ownPoints";

const TABLE = [{ version: 99 }] as TurningPoint[];

/** Seats 1 and 2 take turns of ten moves. The chances are the first seat's, from the start on. */
function analysis(chances: number[], teams = false): GetAnalysisResponse {
  const turns = chances.map((chance, index) => ({
    version: 10 * index,
    seat: index && 2 - (index % 2),
    win_chances: teams ? [chance / 2, 1 - chance, chance / 2] : [chance, 1 - chance],
    side_chances: teams ? [chance, 1 - chance, chance] : [],
  }));
  return { turns, turning_points: TABLE } as GetAnalysisResponse;
}

test("a seat gets its own three largest swings, in the order of play", () => {
  const { list } = pointsFor(1, analysis([0.5, 0.6, 0.1, 0.12, 0.9, 0.5, 0.5, 0.3]));
  expect(list.map(({ start_version, version }) => [start_version, version])).toEqual([
    [0, 10],
    [40, 50],
    [60, 70],
  ]);
});

test("in a team the chance is the team's", () => {
  expect(pointsFor(1, analysis([0.5, 0.8], true)).list).toMatchObject([
    { chance_before: 0.5, chance_after: 0.8 },
  ]);
});

test("a spectator, and a seat that changed nothing, get the table's", () => {
  for (const seat of [0, 1]) {
    expect(pointsFor(seat, analysis([0.5, 0.5, 0.1]))).toEqual({ seat: 0, list: TABLE });
  }
});
