import type { Point } from "../../api/drawings/drawing";
import { teamOf } from "../../model/teams";
import { entryFor, indexOf } from "../../model/territories";
import { armyStyle, heraldry } from "../armies/armies";
import { TeamPlate } from "../armies/TeamMark";
import { badgesOf, scaled } from "../geometry";
import { holderOf, type Label, type Pieces, type Scene, troopsOn } from "../scene";
import { useUnchanged } from "../useUnchanged";
import { CHIP_HEIGHT, chipScale, chipWidth, placeChips } from "./chips";
import { badgeRadius, troopsText } from "./layout";

const CROWN = "M-6 0l-1.4-8 4 3L0-10.4 3.4-5l4-3L6 0z";
/** By the number of characters, for a badge of radius 10. */
const DIGIT_SIZES = [13.5, 13.5, 12, 9, 7.4];
/** In badge sizes. */
const HALO = 1.45;
const GLIMPSE = 0.85;
/** On a smaller radius, in pixels, a count would be only a smudge. */
const LEGIBLE = 4;

function place(at: Point, scale: number, size: number): string {
  return `translate(${scaled(at, scale)}) scale(${size})`;
}

/** A bright rim round each lit badge. Nothing is done to the others. */
export function Halos({ scene, scale }: Pieces) {
  const lit = new Set(scene.lit);
  return (
    <g class="board-halos">
      {badgesOf(scene.drawing)
        .filter(({ territory }) => lit.has(territory))
        .map((badge) => (
          <path
            key={badge.key}
            d={heraldry(holderOf(scene, badge.territory)?.color).shape}
            transform={place(
              badge.at,
              scale,
              (badgeRadius(scene.drawing, scale, badge) / 10) * HALO,
            )}
          />
        ))}
    </g>
  );
}

export function Badges({ scene, scale, echo }: Pieces) {
  const unchanged = useUnchanged();
  const [allLit, allMarked] = [new Set(scene.lit), new Set(scene.marked)];
  return (
    <g>
      {badgesOf(scene.drawing).map((badge) => {
        const { key, territory, at, beyond } = badge;
        const owner = scene.owners[indexOf(scene.drawing, territory)];
        const holder = holderOf(scene, territory);
        const troops = troopsOn(scene, territory);
        const [lit, marked] = [allLit.has(territory), allMarked.has(territory)];
        const crowned = scene.seats.some(({ capital }) => capital === territory);
        const team = teamOf(holder);
        const inputs = [badge, scale, owner, holder?.color, team, troops, lit, marked, crowned];
        return unchanged(key, inputs, () => {
          const [text, radius] = [troopsText(troops), badgeRadius(scene.drawing, scale, badge)];
          return (
            <g
              key={key}
              class="board-badge"
              transform={place(at, scale, radius / 10)}
              style={armyStyle(holder?.color)}
              data-territory={beyond || echo ? undefined : territory}
              data-beyond={beyond || echo ? territory : undefined}
              data-army={holder && heraldry(holder.color).name}
              data-owner={owner}
              data-troops={troops}
              data-lit={lit || undefined}
            >
              {marked && <circle class="board-mark" r="14.5" />}
              {holder && <path class="board-token" d={heraldry(holder.color).shape} />}
              {crowned && (
                <path
                  class="board-crown"
                  d={CROWN}
                  transform={holder ? "translate(-6.5 -7) rotate(-32)" : "translate(0 5)"}
                />
              )}
              {team > 0 && radius >= LEGIBLE && (
                <TeamPlate team={team} transform="translate(10 -9) scale(0.9)" />
              )}
              {holder && radius >= LEGIBLE && (
                <text dy="0.35em" font-size={DIGIT_SIZES[text.length]}>
                  {text}
                </text>
              )}
            </g>
          );
        });
      })}
    </g>
  );
}

/** What was last seen in the fog: smaller than a badge, pale, and with a broken rim. */
export function Glimpses({ scene, scale, echo }: Pieces) {
  return (
    <g class="board-glimpses">
      {badgesOf(scene.drawing).map((badge) => {
        const seen = scene.lastSeen?.get(badge.territory);
        const radius = seen ? badgeRadius(scene.drawing, scale, badge) * GLIMPSE : 0;
        if (!seen || radius < LEGIBLE) return null;
        const [color, text] = [scene.seats[seen.owner - 1]?.color, `${troopsText(seen.troops)}?`];
        return (
          <g
            key={badge.key}
            transform={place(badge.at, scale, radius / 10)}
            style={armyStyle(color)}
            data-glimpse={badge.beyond || echo ? undefined : badge.territory}
          >
            <path d={heraldry(color).shape} />
            <text dy="0.35em" font-size={DIGIT_SIZES[text.length] ?? DIGIT_SIZES.at(-1)}>
              {text}
            </text>
          </g>
        );
      })}
    </g>
  );
}

export function chipOf({ labels, pending }: Scene, territory: string): Label | undefined {
  const change = entryFor(pending, territory);
  return entryFor(labels, territory) ?? (change ? { text: signed(change) } : undefined);
}

function signed(troops: number): string {
  return (troops < 0 ? "−" : "+") + troopsText(Math.abs(troops));
}

/** What stands beside the badges: chances, pending troops, and the gains and losses of a move. */
export function Chips({ scene, scale, echo }: Pieces) {
  const size = chipScale(scene.drawing, scale);
  const offsets = placeChips(scene.drawing, scale, (territory) => chipOf(scene, territory)?.text);
  return (
    <g>
      {badgesOf(scene.drawing).map(({ key, territory, at }, index) => {
        const chip = chipOf(scene, territory);
        const effects = scene.effects?.filter((effect) => effect.territory === territory) ?? [];
        if (!chip && effects.length === 0) return null;
        const width = chipWidth(chip?.text ?? "");
        const [x = 0, y = 0] = offsets[index] ?? [];
        return (
          <g key={key} transform={place(at, scale, size)}>
            {chip && (
              <g
                class={`board-chip board-chip-${chip.tone ?? "plain"}`}
                data-chip={echo ? undefined : territory}
              >
                <path d={`M0 0L${x} ${y}`} />
                <rect
                  x={x - width / 2}
                  y={y - CHIP_HEIGHT / 2}
                  width={width}
                  height={CHIP_HEIGHT}
                  rx="6.5"
                />
                <text x={x} y={y + 3.3}>
                  {chip.text}
                </text>
              </g>
            )}
            {effects.map(({ key, kind, amount = 0 }) =>
              kind === "conquest" ? (
                <circle key={key} class="board-ripple" r="12" />
              ) : (
                <text key={key} class={`board-hit board-hit-${kind}`} y="-15">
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
