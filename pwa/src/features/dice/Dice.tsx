import type { DiceRolled } from "../../api/types";
import { UNKNOWN } from "../../board/armies/counts";
import { list } from "../../i18n/format";
import { HIDDEN } from "../../model/fog";
import { lossesOf } from "../../model/rolls";
import { t } from "./text";
import "./dice.css";

/** Each face's pips, on a three-by-three grid read row by row. */
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

interface DieProps {
  face: number;
  side: "attack" | "defense";
  /** A die that lost its pair is crossed, and one that met no other is faint. */
  fate?: "won" | "lost" | "unused";
}

export function Die({ face, side, fate = "won" }: DieProps) {
  return (
    <svg class={`die die-${side} die-${fate}`} viewBox="0 0 36 36" aria-hidden="true">
      <rect x="1" y="3" width="34" height="32" rx="8" class="die-edge" />
      <rect x="1" y="1" width="34" height="32" rx="8" />
      {PIPS[face - 1]?.map((cell) => (
        <circle key={cell} cx={9.5 + (cell % 3) * 8.5} cy={9 + Math.floor(cell / 3) * 8} r="3.1" />
      ))}
      {fate === "lost" && (
        <g class="die-cross" transform="translate(33 3)">
          <circle r="7.5" />
          <path d="M-3-3l6 6m0-6l-6 6" />
        </g>
      )}
    </svg>
  );
}

export function describeRolls(rolls: readonly DiceRolled[]): string {
  const { attack = [], defense = [] } = rolls.at(-1) ?? {};
  const fog = attack.length === 0 ? ".fromFog" : defense.length === 0 ? ".intoFog" : "";
  return t(`dice.label${fog}`, {
    attack: list(attack.map(String)),
    defense: list(defense.map(String)),
    ...lossesOf(rolls),
  });
}

/** One side's dice in the last of the rolls. Each new roll tumbles in. */
export function DiceRow({ rolls, side }: { rolls: readonly DiceRolled[]; side: DieProps["side"] }) {
  const last = rolls.at(-1);
  // Against dice in the fog, nobody can tell which were used.
  const unpaired = last?.attack.length && last.defense.length ? "unused" : "won";
  return (
    <span class="dice-row">
      {last?.[side].map((face, index) => {
        const [red, blue] = [last.attack[index], last.defense[index]];
        const winner = red && blue && (red > blue ? "attack" : "defense");
        const fate = !winner ? unpaired : winner === side ? "won" : "lost";
        return <Die key={`${rolls.length}:${index}`} face={face} side={side} fate={fate} />;
      })}
    </span>
  );
}

function lossText(lost: number): string {
  if (lost === HIDDEN) return UNKNOWN;
  return lost > 0 ? `−${lost}` : "0";
}

/** The last of a battle's rolls, pair by pair, and what all of them cost each side. */
export function Dice({ rolls }: { rolls: readonly DiceRolled[] }) {
  if (rolls.length === 0) return null;
  const losses = lossesOf(rolls);
  return (
    <div class="dice" role="img" aria-label={describeRolls(rolls)}>
      <DiceRow rolls={rolls} side="attack" />
      <b class="dice-loss">{lossText(losses.attacker)}</b>
      <DiceRow rolls={rolls} side="defense" />
      <b class="dice-loss">{lossText(losses.defender)}</b>
      {rolls.length > 1 && <small>{t("dice.rolls", { count: rolls.length })}</small>}
    </div>
  );
}
