/** What a running route does next: an ordinary move, or a halt. */
import type { Command, Game, Sparse } from "../../../api/types";
import type { Land } from "../../../model/land";
import { attackOf, type Draft, stepOf } from "../turn/interaction";
import { prospects } from "../turn/route";

/** Below this, a battle or a route is more likely lost than won. */
const EVEN = 0.5;

export type Order =
  | { command: Sparse<Command> }
  | { halt: "choice" }
  | { halt: "held" | "spent" | "odds"; territory: string };

export interface Plan {
  path: readonly string[];
  /** The chance of the whole route when the player set it going. */
  chance: number;
}

/** `attacked` is the territory that the route attacked last. */
export function nextOrder(
  game: Game,
  land: Land,
  draft: Draft,
  plan: Plan,
  attacked: string,
): Order {
  const step = stepOf(game);
  const territory = plan.path[plan.path.indexOf(attacked) + 1];
  if (step !== "attack" && step !== "occupy") return { halt: "choice" };
  if (land.owner(attacked) !== game.viewer_seat) return { halt: "held", territory: attacked };
  if (!territory) return { halt: "choice" };
  if (step === "attack") {
    return draft.source === attacked && draft.target === territory
      ? { command: attackOf(land, draft, true) }
      : { halt: "spent", territory };
  }
  // Judged before the troops follow, so that the player can still hold them back.
  const troops = Math.max(0, (game.legal?.occupy_troops ?? 0) - (draft.garrison ?? 1) + 1);
  const steps = prospects(game, land.moved(game.battle?.source ?? "", attacked, troops), draft);
  const [next = 0, all = 0] = [steps[0]?.chance, steps.at(-1)?.chance];
  if (next === 0) return { halt: "spent", territory };
  const turned = next < EVEN || (all < EVEN && plan.chance >= EVEN);
  return turned ? { halt: "odds", territory } : { command: { occupy: { troops } } };
}
