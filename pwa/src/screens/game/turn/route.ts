/** A route is a battle with more after it: the draft's source, its target, and those onward. */
import type { Game } from "../../../api/types";
import type { Land } from "../../../model/land";
import { type Army, chanceOf, fight, leavingOne } from "../../../model/odds";
import type { Draft } from "./interaction";

export function pathOf({ source, target, onward = [] }: Draft): string[] {
  return source ? [source, ...(target ? [target, ...onward] : [])] : [];
}

/** The draft on another path from the same source. */
export function along(draft: Draft, [source, target, ...onward]: readonly string[]): Draft {
  return { ...draft, source, target, onward: onward.length > 0 ? onward : undefined };
}

export function stepBack(draft: Draft): Draft {
  return along(draft, pathOf(draft).slice(0, -1));
}

/** Where the route could go next: nowhere, once it has no troop left to stay in its last step. */
export function nextSteps(land: Land, draft: Draft): string[] {
  const path = pathOf(draft);
  const [source = "", head = ""] = [path[0], path.at(-1)];
  if (land.troops(source) - (draft.keep ?? 1) < path.length) return [];
  return land
    .neighbors(head)
    .filter((id) => land.owner(id) !== land.owner(source) && !path.includes(id));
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
  { source = "", keep = 1, dice }: Draft,
  territory: string,
  before?: Prospect,
): Prospect {
  const army = before ? leavingOne(before.arrived) : new Map([[land.troops(source) - keep, 1]]);
  const defender = game.seats[land.owner(territory) - 1];
  const arrived = fight(army, land.troops(territory), defender?.defense_dice, dice);
  return { territory, chance: chanceOf(arrived), arrived };
}

export function prospects(game: Game, land: Land, draft: Draft): Prospect[] {
  const steps: Prospect[] = [];
  for (const id of pathOf(draft).slice(1))
    steps.push(prospect(game, land, draft, id, steps.at(-1)));
  return steps;
}
