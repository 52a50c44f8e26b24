/** A route is a battle with more after it: the draft's source, its target, and those onward. */
import type { Game } from "../../../api/types";
import type { Land } from "../../../model/land";
import { type Army, chanceOf, fight, leavingOne } from "../../../model/odds";

export interface Aim {
  source?: string | undefined;
  target?: string | undefined;
  /** The steps of a route after `target`. Never empty. */
  onward?: readonly string[] | undefined;
  /** Troops that an attack must leave at home. */
  keep?: number | undefined;
  /** The most dice that an attack rolls. */
  dice?: number | undefined;
}

export function pathOf({ source, target, onward = [] }: Aim): string[] {
  return source ? [source, ...(target ? [target, ...onward] : [])] : [];
}

/** The draft on another path from the same source. */
export function along<D extends Aim>(draft: D, [source, target, ...onward]: readonly string[]): D {
  return { ...draft, source, target, onward: onward.length > 0 ? onward : undefined };
}

export function stepBack<D extends Aim>(draft: D): D {
  return along(draft, pathOf(draft).slice(0, -1));
}

/** The rivals in sight that could be next: none, once no troop is left to stay in the last step. */
export function nextSteps(land: Land, draft: Aim): string[] {
  const path = pathOf(draft);
  const [source = "", head = ""] = [path[0], path.at(-1)];
  if (land.troops(source) - (draft.keep ?? 1) < path.length) return [];
  return land
    .neighbors(head)
    .filter((id) => land.isHostile(id, land.owner(source)) && !path.includes(id));
}

export interface Prospect {
  territory: string;
  /** Of taking this territory and all before it. */
  chance: number;
  /** The troops that move in. */
  arrived: Army;
}

/** The battle for `territory`, from the draft's source or else after the step `before`. */
export function prospect(
  game: Game,
  land: Land,
  { source = "", keep = 1, dice }: Aim,
  territory: string,
  before?: Prospect,
): Prospect {
  const army = before ? leavingOne(before.arrived) : new Map([[land.troops(source) - keep, 1]]);
  const defender = game.seats[land.owner(territory) - 1];
  const arrived = fight(army, land.troops(territory), defender?.defense_dice, dice);
  return { territory, chance: chanceOf(arrived), arrived };
}

export function prospects(game: Game, land: Land, draft: Aim): Prospect[] {
  const steps: Prospect[] = [];
  for (const id of pathOf(draft).slice(1))
    steps.push(prospect(game, land, draft, id, steps.at(-1)));
  return steps;
}
