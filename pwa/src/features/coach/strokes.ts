/** A plan as what is drawn on the map. */
import type { Board, Game, PlanStep, TurnReview } from "../../api/types";
import { Land } from "../../model/land";
import { indexOf } from "../../model/territories";

const MOST_ARROWS = 10;

export type Side = "played" | "better";

export interface Stroke {
  side: Side;
  step: PlanStep;
  /** One territory for a placement, the way of a march, and none for a trade. */
  path: readonly string[];
  /** Counts the marches from 1, on the map and in the list alike. 0 for any other step. */
  number: number;
}

export function strokesOf(
  side: Side,
  steps: readonly PlanStep[],
  board: Board,
  start: Pick<Game, "owners" | "troops" | "turn_seat">,
): Stroke[] {
  const owners = [...start.owners];
  let marches = 0;
  return steps.map((step) => {
    const { kind, source, target } = step;
    if (step.conquers) owners[indexOf(board, target)] = start.turn_seat;
    if (!source) return { side, step, path: kind === "STEP_KIND_PLACE" ? [target] : [], number: 0 };
    // A fortification goes by way of the seat's own land, with what the turn has added to it.
    const chain = new Land(board, { owners, troops: start.troops }).chain(source, target);
    return { side, step, path: chain.length > 0 ? chain : [source, target], number: ++marches };
  });
}

/** Whether the plans can be read together: they are short, and meet somewhere. */
export function suitOneMap({ played, better }: TurnReview): boolean {
  const arrows = [...played, ...better].filter(({ source }) => source).length;
  const places = new Set(played.flatMap(({ source, target }) => [source, target]).filter(Boolean));
  const meet = better.some(({ source, target }) => places.has(source) || places.has(target));
  return arrows <= MOST_ARROWS && meet;
}

export function territoriesOf(strokes: readonly Stroke[]): string[] {
  return [...new Set(strokes.flatMap(({ path }) => path))];
}

/** The troops that each side puts on the territory, for those that put any. */
export function placedOn(strokes: readonly Stroke[], territory: string): [Side, number][] {
  const sums = new Map<Side, number>();
  for (const { side, step } of strokes) {
    if (step.kind !== "STEP_KIND_PLACE" || step.target !== territory) continue;
    sums.set(side, (sums.get(side) ?? 0) + step.troops);
  }
  return [...sums];
}
