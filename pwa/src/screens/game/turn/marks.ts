/** What the map shows of the player's choices: lights, chances, arrows and previews. */
import type { Game } from "../../../api/types";
import type { BoardProps } from "../../../board/Board";
import { percent } from "../../../i18n/format";
import type { Land } from "../../../model/land";
import { shownChance } from "../../../model/odds";
import { attackChance, sensibleMove } from "./advice";
import { choicesOf, type Draft, placedTroops, stepOf, targetsOf } from "./interaction";

export type Marks = Partial<
  Pick<BoardProps, "lit" | "selected" | "target" | "labels" | "pending" | "arrows" | "focus">
>;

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
  const wanted = draft.troops ?? sensibleMove(land, source, target, most);
  return { source, target, least, most, troops: Math.max(least, Math.min(most, wanted)) };
}

export function marksOf(game: Game, land: Land, draft: Draft): Marks {
  const step = stepOf(game);
  const transfer = transferOf(game, land, draft);
  const lit = choicesOf(game, draft);
  if (transfer) {
    const { source, target, troops } = transfer;
    const path = land.chain(source, target);
    return {
      ...between(source, target),
      lit: lit ?? path,
      pending: troops > 0 ? { [source]: -troops, [target]: troops } : {},
      arrows: [{ path, kind: "move" }],
    };
  }
  if (game.battle) return between(game.battle.source, game.battle.target);
  if (!lit || !game.legal) return {};
  const { source, target } = draft;
  if (!source)
    return {
      lit,
      pending: placedTroops(draft),
      focus: { territories: step === "claim" ? [] : strongestFirst(land, lit) },
    };
  if (step !== "attack") return { lit, selected: source };

  const chances = targetsOf(game.legal, source).map((id) => {
    const chance = attackChance(game, land, source, id, id === target ? draft.keep : 1);
    const tone = chance >= 0.65 ? "good" : chance >= 0.4 ? "even" : "bad";
    return [id, { text: percent(shownChance(chance)), tone }] as const;
  });
  const aimed = target
    ? between(source, target)
    : { selected: source, focus: { territories: lit } };
  return { ...aimed, lit, labels: Object.fromEntries(chances) };
}

function between(source: string, target: string): Marks {
  const path = [source, target];
  return {
    lit: path,
    selected: source,
    target,
    arrows: [{ path, kind: "attack" }],
    focus: { territories: path },
  };
}

/** When not all fit on the screen, the camera favours the first. */
function strongestFirst(land: Land, territories: readonly string[]): string[] {
  return [...territories].sort((a, b) => land.troops(b) - land.troops(a));
}
