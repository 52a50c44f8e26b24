import type { Move } from "../api/types";
import type { Picture } from "../model/picture";

export interface Arrow {
  path: readonly string[];
  kind: "attack" | "move";
}

/** Plays once, when its key first appears. */
export interface Effect {
  key: string;
  territory: string;
  kind: "loss" | "gain" | "conquest";
  amount?: number;
}

export interface Focus {
  /** If they do not all fit, the camera shows as many as it can, and favours the first. */
  territories: readonly string[];
  /** Move even if the user has just moved the camera. */
  insist?: boolean;
  /** Zoom in or out until they fill the frame. */
  enclose?: boolean;
}

export interface Staging {
  arrows: Arrow[];
  effects: Effect[];
  focus: Focus;
}

/** More than this at once, as when the troops are dealt, would only be noise. */
const MOST_EFFECTS = 12;

/** How the board shows a move. */
export function stage(move: Move, before: Picture): Staging {
  const arrows = new Map<string, Arrow>();
  const effects = new Map<string, Effect>();
  const point = (kind: Arrow["kind"], { source, target }: { source: string; target: string }) => {
    const key = `${source} ${target}`;
    // An end in the fog has no name, and the camera goes to the other.
    if (!arrows.has(key)) arrows.set(key, { kind, path: [source, target].filter(Boolean) });
  };
  const show = (kind: Effect["kind"], territory: string, amount: number) => {
    const key = `${move.version} ${kind} ${territory}`;
    if (amount === 0 || !territory) return;
    effects.set(key, { key, kind, territory, amount: amount + (effects.get(key)?.amount ?? 0) });
  };

  for (const event of move.events) {
    const { dice_rolled: roll, troops_moved: march } = event;
    if (event.attack_declared) point("attack", event.attack_declared);
    if (roll) {
      point("attack", roll);
      show("loss", roll.source, roll.attacker_losses);
      show("loss", roll.target, roll.defender_losses);
    }
    if (march) {
      point(before.phase === "PHASE_OCCUPY" ? "attack" : "move", march);
      show("gain", march.target, march.troops);
    }
    if (event.territory_conquered) show("conquest", event.territory_conquered.target, 1);
    if (event.territory_claimed) show("gain", event.territory_claimed.territory, 1);
    for (const [territory, troops] of Object.entries(event.troops_placed?.troops ?? {})) {
      show("gain", territory, troops);
    }
  }

  const shown = effects.size > MOST_EFFECTS ? [] : [...effects.values()];
  const touched = [...arrows.values()].flatMap(({ path }) => path);
  touched.push(...shown.map(({ territory }) => territory));
  return {
    arrows: [...arrows.values()].filter(({ path }) => path.length > 1),
    effects: shown,
    focus: { territories: [...new Set(touched)] },
  };
}
