/** What taps on the map mean. Pure, and driven by `legal`: nothing here knows the rules. */
import type { Command, Game, Legal, Move, Reach, Sparse } from "../../../api/types";
import type { Land } from "../../../model/land";

export type Step =
  | "wait"
  | "claim"
  | "deploy"
  | "capital"
  | "trade"
  | "reinforce"
  | "attack"
  | "defend"
  | "occupy"
  | "fortify";

/** What the player has picked and not yet sent. */
export interface Draft {
  /** In the order of the taps, so that each can be undone. */
  placements: readonly { territory: string; troops: number }[];
  source?: string | undefined;
  target?: string | undefined;
  /** The slider's value, once the player has moved it. */
  troops?: number | undefined;
  /** Troops that an attack must leave at home. */
  keep?: number | undefined;
  /** The player was offered a set of cards, and keeps it. */
  keepsCards?: boolean | undefined;
}

export const EMPTY: Draft = { placements: [] };

/** A tap changes the draft, sends a command, or is not allowed. */
export type Outcome = { draft: Draft; command?: Sparse<Command> } | "illegal";

export function stepOf({ legal, phase }: Pick<Game, "legal" | "phase">): Step {
  if (!legal) return "wait";
  if (legal.claim.length > 0) return "claim";
  if (legal.capitals.length > 0) return "capital";
  if (legal.place) return phase === "PHASE_DEPLOY" ? "deploy" : "reinforce";
  if (legal.trades.length > 0) return "trade";
  if (legal.defend_dice > 0) return "defend";
  if (phase === "PHASE_OCCUPY") return "occupy";
  if (legal.end_attack) return "attack";
  return legal.end_turn ? "fortify" : "wait";
}

function reaches(legal: Legal): readonly Reach[] {
  return legal.end_attack ? legal.attacks : legal.fortifications;
}

/** The territories that an attack or a fortification could start from. */
export function sourcesOf(legal: Legal): string[] {
  return [...new Set(reaches(legal).flatMap((reach) => reach.sources))];
}

export function targetsOf(legal: Legal, source: string): string[] {
  const from = reaches(legal).filter((reach) => reach.sources.includes(source));
  return [...new Set(from.flatMap((reach) => reach.targets))].filter((id) => id !== source);
}

export function placedTroops(draft: Draft): Record<string, number> {
  const placed: Record<string, number> = {};
  for (const { territory, troops } of draft.placements) {
    placed[territory] = (placed[territory] ?? 0) + troops;
  }
  return placed;
}

export function troopsLeft(draft: Draft, legal: Legal): number {
  return draft.placements.reduce((left, { troops }) => left - troops, legal.place?.troops ?? 0);
}

/** Puts down up to `wanted` troops: fewer when the reserve runs out. */
export function place(draft: Draft, legal: Legal, territory: string, wanted: number): Draft {
  const troops = Math.min(wanted, troopsLeft(draft, legal));
  return troops > 0
    ? { ...draft, placements: [...draft.placements, { territory, troops }] }
    : draft;
}

export function undo(draft: Draft): Draft {
  return { ...draft, placements: draft.placements.slice(0, -1) };
}

/** The territories that a tap would do something with. Undefined while the map is not in use. */
export function choicesOf(game: Game, draft: Draft): readonly string[] | undefined {
  const { legal } = game;
  if (!legal) return undefined;
  switch (stepOf(game)) {
    case "claim":
      return legal.claim;
    case "capital":
      return legal.capitals;
    case "deploy":
    case "reinforce":
      return legal.place?.territories;
    case "attack":
    case "fortify":
      return draft.source ? [...targetsOf(legal, draft.source), draft.source] : sourcesOf(legal);
    default:
      return undefined;
  }
}

export function tap(game: Game, land: Land, draft: Draft, territory: string): Outcome {
  const { legal } = game;
  const step = stepOf(game);
  if (!legal) return "illegal";
  if (step === "attack" || step === "fortify") return aim(legal, land, draft, territory);
  if (!choicesOf(game, draft)?.includes(territory)) return "illegal";
  if (step === "claim") return { draft, command: { claim: { territory } } };
  if (step === "capital") return { draft: { ...draft, source: territory } };
  if (troopsLeft(draft, legal) === 0) return "illegal";
  const next = place(draft, legal, territory, 1);
  // A step of the setup is a troop or two: confirming each would double the taps.
  return step === "deploy" && troopsLeft(next, legal) === 0
    ? { draft: next, command: { place: { troops: placedTroops(next) } } }
    : { draft: next };
}

function aim(legal: Legal, land: Land, { source, target }: Draft, tapped: string): Outcome {
  if (tapped === source) return { draft: target ? { ...EMPTY, source } : EMPTY };
  if (source && targetsOf(legal, source).includes(tapped)) {
    return { draft: { ...EMPTY, source, target: tapped } };
  }
  const sources = sourcesOf(legal);
  if (sources.includes(tapped)) return { draft: { ...EMPTY, source: tapped } };
  if (!legal.end_attack) return "illegal";
  // Many players tap the enemy first. They mean to attack it with their strongest neighbour.
  const [strongest] = sources
    .filter((id) => targetsOf(legal, id).includes(tapped))
    .sort((a, b) => land.troops(b) - land.troops(a));
  return strongest ? { draft: { ...EMPTY, source: strongest, target: tapped } } : "illegal";
}

/** The draft to go on with: a battle stays aimed, and a conquest is selected to carry on from. */
export function afterMove(draft: Draft, move: Move): Draft {
  const done = move.events.some(
    (event) =>
      event.turn_started ?? event.troops_placed ?? event.phase_changed?.phase === "PHASE_FORTIFY",
  );
  if (done) return EMPTY;
  const conquest = move.events.find((event) => event.territory_conquered)?.territory_conquered;
  return conquest ? { ...EMPTY, source: conquest.target } : draft;
}

/** The draft without whatever the game no longer allows. */
export function stillLegal(game: Game, draft: Draft): Draft {
  const { legal } = game;
  const step = stepOf(game);
  if (!legal) return EMPTY;
  if (step === "attack" || step === "fortify") {
    const targets = draft.source ? targetsOf(legal, draft.source) : [];
    if (targets.length === 0) return EMPTY;
    return !draft.target || targets.includes(draft.target)
      ? draft
      : { ...EMPTY, source: draft.source };
  }
  if (step === "capital") return legal.capitals.includes(draft.source ?? "") ? draft : EMPTY;
  const fits =
    troopsLeft(draft, legal) >= 0 &&
    draft.placements.every(({ territory }) => legal.place?.territories.includes(territory));
  return fits ? draft : EMPTY;
}
