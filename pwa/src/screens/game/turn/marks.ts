/** What the map shows of the player's choices: lights, chances, arrows and previews. */
import type { Game } from "../../../api/types";
import type { BoardProps } from "../../../board/Board";
import { percent } from "../../../i18n/format";
import type { Land } from "../../../model/land";
import { shownChance } from "../../../model/odds";
import {
  choicesOf,
  type Draft,
  placedTroops,
  stepOf,
  type Transfer,
  transferOf,
} from "./interaction";
import { nextSteps, type Prospect, pathOf, prospect, prospects } from "./route";

export type Marks = Partial<
  Pick<BoardProps, "lit" | "selected" | "target" | "labels" | "pending" | "arrows" | "focus">
>;

export function marksOf(game: Game, land: Land, draft: Draft): Marks {
  const step = stepOf(game);
  const transfer = transferOf(game, land, draft);
  const lit = choicesOf(game, land, draft);
  if (transfer && step === "occupy") return occupation(game, land, draft, transfer, lit ?? []);
  if (transfer) return { ...moving(land, transfer), lit };
  if (game.battle) return between(game.battle.source, game.battle.target);
  if (!lit) return {};
  if (!draft.source || step === "reinforce")
    return {
      lit,
      pending: placedTroops(draft),
      focus: {
        territories:
          step === "claim"
            ? []
            : strongest(
                land,
                lit.filter((id) => !land.isAllied(id, game.viewer_seat)),
                step === "attack" || step === "fortify" ? 0.5 : 0,
              ),
      },
    };
  return step === "attack" ? aiming(game, land, draft, lit) : { lit, selected: draft.source };
}

/** A route while it runs: the battle at hand, and what is left after it. */
export function routeMarks(land: Land, path: readonly string[]): Marks {
  const next = path.findIndex((id) => land.owner(id) !== land.owner(path[0] ?? ""));
  const rest = path.slice(next < 0 ? -2 : next - 1);
  const [source = "", target = ""] = rest;
  return { ...between(source, target), lit: rest, arrows: [{ path: rest, kind: "attack" }] };
}

export function toneOf(chance: number) {
  return chance >= 0.65 ? "good" : chance >= 0.4 ? "even" : "bad";
}

function labelsOf(steps: readonly Prospect[]): Marks["labels"] {
  return Object.fromEntries(
    steps.map(({ territory, chance }) => [
      territory,
      { text: percent(shownChance(chance)), tone: toneOf(chance) },
    ]),
  );
}

/** Each lit enemy shows the chance of taking it, by the way that a tap on it would choose. */
function aiming(game: Game, land: Land, draft: Draft, lit: readonly string[]): Marks {
  const path = pathOf(draft);
  const steps = prospects(game, land, draft);
  const next = nextSteps(land, draft);
  const others = lit
    .filter((id) => !path.includes(id))
    .map((id) => prospect(game, land, draft, id, next.includes(id) ? steps.at(-1) : undefined));
  const marks = { lit, selected: draft.source, labels: labelsOf([...steps, ...others]) };
  if (!draft.target) return { ...marks, focus: { territories: lit } };
  const [before = "", head = ""] = path.slice(-2);
  return {
    ...marks,
    target: head,
    arrows: [{ path, kind: "attack" }],
    focus: { territories: [head, ...next, before] },
  };
}

/** The next targets show their chances with the number on the slider. */
function occupation(
  game: Game,
  land: Land,
  draft: Draft,
  transfer: Transfer,
  next: readonly string[],
): Marks {
  const { source, target, troops } = transfer;
  const after = land.moved(source, target, troops);
  const from = { ...draft, source: target };
  const route = draft.source === target && next.length > 0 ? pathOf(draft) : [];
  const steps = route.length > 1 ? prospects(game, after, draft) : [];
  return {
    ...moving(land, transfer),
    lit: [source, target, ...next, ...route],
    labels: labelsOf([...next.map((id) => prospect(game, after, from, id)), ...steps]),
    arrows: [
      { path: [source, target], kind: "move" },
      { path: route, kind: "attack" },
    ],
    focus: { territories: [target, source, ...next] },
  };
}

function moving(land: Land, { source, target, troops }: Transfer): Marks {
  return {
    ...between(source, target),
    pending: troops > 0 ? { [source]: -troops, [target]: troops } : {},
    arrows: [{ path: land.chain(source, target), kind: "move" }],
  };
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

/** Those with this share of the strongest's troops. If not all fit, the camera favours the first. */
function strongest(land: Land, territories: readonly string[], share: number): string[] {
  const least = share * Math.max(...territories.map((id) => land.troops(id)));
  return territories
    .filter((id) => land.troops(id) >= least)
    .sort((a, b) => land.troops(b) - land.troops(a));
}
