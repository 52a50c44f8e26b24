import type { Point } from "../../api/drawings/drawing";
import { indexOf } from "../../model/territories";
import { armyStyle, heraldry } from "../armies/armies";
import { badgesOf, scaled } from "../geometry";
import { holderOf, isDimmed, type Label, type Scene, troopsOn } from "../scene";
import { badgeRadius, troopsText } from "./layout";

const CROWN = "M-6 0l-1.4-8 4 3L0-10.4 3.4-5l4-3L6 0z";
/** By the number of characters, for a badge of radius 10. */
const DIGIT_SIZES = [13.5, 13.5, 12, 9, 7.4];
/** Chips and hits stay readable on the smallest badges. */
const SMALLEST_CHIP = 1.1;

function place(at: Point, scale: number, size: number): string {
  return `translate(${scaled(at, scale)}) scale(${size})`;
}

export function Badges({ scene, scale }: { scene: Scene; scale: number }) {
  const size = badgeRadius(scene.drawing, scale) / 10;
  return (
    <g>
      {badgesOf(scene.drawing).map(({ territory, at, beyond }) => {
        const holder = holderOf(scene, territory);
        const text = troopsText(troopsOn(scene, territory));
        return (
          <g
            key={`${at}`}
            class="board-badge"
            transform={place(at, scale, size)}
            style={armyStyle(holder?.color)}
            data-territory={beyond ? undefined : territory}
            data-beyond={beyond ? territory : undefined}
            data-owner={scene.owners[indexOf(scene.drawing, territory)]}
            data-troops={troopsOn(scene, territory)}
            data-lit={scene.lit?.includes(territory) || undefined}
            data-dimmed={isDimmed(scene, territory) || undefined}
          >
            {scene.marked?.includes(territory) && <circle class="board-mark" r="14.5" />}
            {holder ? (
              <>
                <path class="board-token" d={heraldry(holder.color).shape} />
                <text dy="0.35em" font-size={DIGIT_SIZES[text.length]}>
                  {text}
                </text>
              </>
            ) : (
              <circle class="board-vacant" r="5" />
            )}
            {scene.seats.some(({ capital }) => capital === territory) && (
              <path class="board-crown" d={CROWN} transform="translate(-6.5 -7) rotate(-32)" />
            )}
          </g>
        );
      })}
    </g>
  );
}

function chipOf({ labels, pending }: Scene, territory: string): Label | undefined {
  const change = pending?.[territory];
  return labels?.[territory] ?? (change ? { text: signed(change) } : undefined);
}

function signed(troops: number): string {
  return (troops < 0 ? "−" : "+") + troopsText(Math.abs(troops));
}

/** What floats above the badges: chances, pending troops, and the gains and losses of a move. */
export function Chips({ scene, scale }: { scene: Scene; scale: number }) {
  const size = Math.max(SMALLEST_CHIP, badgeRadius(scene.drawing, scale) / 10);
  return (
    <g>
      {badgesOf(scene.drawing).map(({ territory, at }) => {
        const chip = chipOf(scene, territory);
        const effects = scene.effects?.filter((effect) => effect.territory === territory) ?? [];
        if (!chip && effects.length === 0) return null;
        const width = 8 + (chip?.text.length ?? 0) * 5.9;
        return (
          <g key={`${at}`} transform={place(at, scale, size)}>
            {chip && (
              <g class={`board-chip board-chip-${chip.tone ?? "plain"}`} data-chip={territory}>
                <rect x={-width / 2} y="-21.5" width={width} height="13" rx="6.5" />
                <text y="-11.7">{chip.text}</text>
              </g>
            )}
            {effects.map(({ key, kind, amount = 0 }) =>
              kind === "conquest" ? (
                <circle key={key} class="board-ripple" r="12" />
              ) : (
                <text key={key} class={`board-hit board-hit-${kind}`} y="-12">
                  {signed(kind === "loss" ? -amount : amount)}
                </text>
              ),
            )}
          </g>
        );
      })}
    </g>
  );
}
