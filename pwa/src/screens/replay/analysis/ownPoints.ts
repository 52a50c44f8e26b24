import type { GetAnalysisResponse, TurnAnalysis, TurningPoint } from "../../../api/types";

const MOST_POINTS = 3;
/** A smaller change is lost in the rounding. */
const LEAST_SWING = 0.01;

export interface Points {
  /** Whose own turns they are, or 0 for those of the whole table. */
  seat: number;
  list: readonly TurningPoint[];
}

/** The seat's own turns that changed its side's chance most. Failing those, the whole table's. */
export function pointsFor(seat: number, analysis: GetAnalysisResponse | undefined): Points {
  const { turns = [], turning_points = [] } = analysis ?? {};
  // A server of release 1 sends no chances of sides.
  const chanceIn = (turn: TurnAnalysis) =>
    turn.side_chances?.[seat - 1] ?? turn.win_chances[seat - 1] ?? 0;
  const own = turns.flatMap((turn, index): TurningPoint | [] => {
    const before = turns[index - 1];
    if (!before || turn.seat !== seat) return [];
    const { version, round } = turn;
    const chances = { chance_before: chanceIn(before), chance_after: chanceIn(turn) };
    return { start_version: before.version, version, round, turn_seat: seat, seat, ...chances };
  });
  const list = own
    .filter((point) => swing(point) >= LEAST_SWING)
    .sort((a, b) => swing(b) - swing(a))
    .slice(0, MOST_POINTS)
    .sort((a, b) => a.version - b.version);
  return list.length > 0 ? { seat, list } : { seat: 0, list: turning_points };
}

function swing({ chance_before, chance_after }: TurningPoint): number {
  return Math.abs(chance_after - chance_before);
}
