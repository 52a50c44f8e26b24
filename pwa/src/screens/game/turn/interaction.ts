/** What taps on the map mean. Pure, and driven by `legal`: nothing here knows the rules. */
import type { Command, Game, Legal, Move, Reach, Sparse } from "../../../api/types";
import type { Land } from "../../../model/land";
import { sensibleMove, spareTroops } from "./advice";
import { type Aim, along, nextSteps, pathOf } from "./route";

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
export interface Draft extends Aim {
  /** In the order of the taps, so that each can be undone. */
  placements: readonly { territory: string; troops: number }[];
  /** The slider's value, once the player has moved it. */
  troops?: number | undefined;
  /** What `keep` was in the battle just won, until the troops have followed. */
  garrison?: number | undefined;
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
  // With no prototype, since a territory's id may be "constructor".
  const placed: Record<string, number> = Object.create(null);
  for (const { territory, troops } of draft.placements) {
    placed[territory] = (placed[territory] ?? 0) + troops;
  }
  return placed;
}

export function troopsLeft(draft: Draft, legal: Legal): number {
  return draft.placements.reduce((left, { troops }) => left - troops, legal.place?.troops ?? 0);
}

/** A set takes the place of the troops' controls until the first troop is down, or it is kept. */
export function offersTrade(legal: Legal, draft: Draft): boolean {
  const untouched = !draft.keepsCards && draft.placements.length === 0;
  return legal.trades.length > 0 && (untouched || !legal.place);
}

/** Puts down up to `wanted` troops: fewer when the reserve runs out. */
export function place(draft: Draft, legal: Legal, territory: string, wanted: number): Draft {
  const troops = Math.min(wanted, troopsLeft(draft, legal));
  return troops > 0
    ? { ...draft, placements: [...draft.placements, { territory, troops }] }
    : draft;
}

/** Makes it exactly so many troops on that territory. One undo takes them all back. */
export function placeExactly(draft: Draft, legal: Legal, territory: string, troops: number): Draft {
  const placements = draft.placements.filter((each) => each.territory !== territory);
  return place({ ...draft, placements }, legal, territory, troops);
}

export function undo(draft: Draft): Draft {
  return { ...draft, placements: draft.placements.slice(0, -1) };
}

/** One roll or a blitz of the aimed battle, on the player's terms. */
export function attackOf(land: Land, draft: Draft, blitz: boolean): Sparse<Command> {
  const { source = "", target, keep = 1, dice = 3 } = draft;
  return {
    attack: { source, target, blitz, keep, dice: Math.min(dice, land.troops(source) - keep) },
  };
}

export interface Transfer {
  source: string;
  target: string;
  least: number;
  most: number;
  troops: number;
}

/** The occupation or fortification that the slider stands for. */
export function transferOf(game: Game, land: Land, draft: Draft): Transfer | undefined {
  const step = stepOf(game);
  const { source, target } = (step === "occupy" && game.battle) || draft;
  if (!source || !target || (step !== "occupy" && step !== "fortify")) return undefined;
  const [least, most] =
    step === "occupy" ? [0, game.legal?.occupy_troops ?? 0] : [1, land.troops(source) - 1];
  const free = most - (draft.garrison ?? 1) + 1;
  const following = draft.target ? free : sensibleMove(land, source, target, free);
  const wanted = draft.troops ?? (step === "occupy" ? following : spareTroops(land, source));
  return { source, target, least, most, troops: Math.max(least, Math.min(most, wanted)) };
}

/** The territories that a tap would do something with. Undefined while the map is not in use. */
export function choicesOf(game: Game, land: Land, draft: Draft): readonly string[] | undefined {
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
    case "fortify": {
      if (!draft.source) return sourcesOf(legal);
      const next = legal.end_attack ? nextSteps(land, draft) : [];
      const others = draft.onward ? [] : targetsOf(legal, draft.source);
      return [...new Set([...(draft.target ? next : []), ...others, ...pathOf(draft)])];
    }
    case "occupy": {
      const { target = "", troops = 0 } = transferOf(game, land, draft) ?? {};
      return land.troops(target) + troops > 1 ? land.enemies(target) : [];
    }
    default:
      return undefined;
  }
}

export function tap(game: Game, land: Land, draft: Draft, territory: string): Outcome {
  const { legal } = game;
  const step = stepOf(game);
  if (!legal) return "illegal";
  if (step === "attack" || step === "fortify") return aim(legal, land, draft, territory);
  if (step === "occupy") return followAndAim(game, land, draft, territory);
  if (!choicesOf(game, land, draft)?.includes(territory)) return "illegal";
  if (step === "claim") return { draft, command: { claim: { territory } } };
  if (step === "capital") return { draft: { ...draft, source: territory } };
  if (troopsLeft(draft, legal) === 0) return "illegal";
  const next = place(draft, legal, territory, 1);
  // A step of the setup is a few troops: confirming each would add a tap to every one.
  return step === "deploy" && troopsLeft(next, legal) === 0
    ? { draft: next, command: { place: { troops: placedTroops(next) } } }
    : { draft: next };
}

function aim(legal: Legal, land: Land, draft: Draft, tapped: string): Outcome {
  const { source, target } = draft;
  const path = pathOf(draft);
  if (tapped === source && !target) return { draft: EMPTY };
  if (path.includes(tapped))
    return { draft: along(draft, path.slice(0, path.indexOf(tapped) + 1)) };
  if (legal.end_attack && target && nextSteps(land, draft).includes(tapped)) {
    return { draft: along(draft, [...path, tapped]) };
  }
  // A finger that slips must not undo a route of many taps.
  if (draft.onward) return "illegal";
  if (source && targetsOf(legal, source).includes(tapped)) {
    return { draft: { ...draft, target: tapped } };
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

/** A tap on the next enemy accepts the number on the slider. The conquest attacks it if it can. */
function followAndAim(game: Game, land: Land, draft: Draft, tapped: string): Outcome {
  const transfer = transferOf(game, land, draft);
  if (!transfer || !land.isHostile(tapped, game.viewer_seat)) return "illegal";
  const { target: conquest, troops } = transfer;
  const after = land.moved(transfer.source, conquest, troops);
  const able = after
    .approaches(tapped)
    .filter((id) => after.owner(id) === game.viewer_seat && after.troops(id) > 1)
    .sort((a, b) => after.troops(b) - after.troops(a));
  const source = able.includes(conquest) ? conquest : able[0];
  if (!source) return "illegal";
  const routed = source === draft.source && tapped === draft.target;
  const keep = source === transfer.source ? draft.garrison : undefined;
  const aimed = routed ? draft : { ...EMPTY, source, target: tapped, keep, dice: draft.dice };
  return { draft: { ...aimed, troops }, command: { occupy: { troops } } };
}

/** The draft to go on with: a battle stays aimed, and a conquest is selected to carry on from. */
export function afterMove(draft: Draft, { events, command }: Move): Draft {
  if (events.some((event) => event.turn_started)) return EMPTY;
  if (events.some((event) => event.phase_changed?.phase === "PHASE_FORTIFY")) {
    // With a number on the slider, it is a fortification that has ended the attack.
    return draft.troops === undefined ? EMPTY : draft;
  }
  // A route waits through the trade that an elimination forces.
  if (events.some((event) => event.troops_placed)) {
    return draft.target ? { ...draft, placements: [] } : EMPTY;
  }
  if (command?.occupy) return { ...draft, troops: undefined, garrison: undefined };
  const conquest = events.find((event) => event.territory_conquered)?.territory_conquered;
  if (!conquest) return draft;
  const rest = conquest.target === draft.target ? (draft.onward ?? []) : [];
  return along({ ...EMPTY, garrison: draft.keep, dice: draft.dice }, [conquest.target, ...rest]);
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
