import { useMemo } from "preact/hooks";
import type { Drawing } from "../../api/drawings/drawing";
import { language } from "../../i18n/language";
import { nameOf } from "../../i18n/names";
import { armyStyle, heraldry } from "../armies/armies";
import { clamp } from "../camera/view";
import { regionOf, scaled } from "../geometry";
import { holderOf, type Scene } from "../scene";
import { nameSize, placeNames, wrap } from "./layout";

export function TerritoryNames({ drawing, scale }: { drawing: Drawing; scale: number }) {
  const size = nameSize(scale);
  const territoryName = (id: string) => nameOf(regionOf(drawing, id) ?? { names: {} });
  return useMemo(
    () => (
      <g class="board-names" font-size={size}>
        {placeNames(drawing, scale, territoryName).map(({ lines, left, right, top }) => (
          <text key={`${left} ${top}`}>
            {lines.map((line, index) => (
              <tspan key={index} x={(left + right) / 2} y={top + size * (index + 0.85)}>
                {line}
              </tspan>
            ))}
          </text>
        ))}
      </g>
    ),
    [drawing, scale, language.value],
  );
}

/** Each continent's name and bonus. The bonus wears the colour of an army that holds it all. */
export function ContinentNames({ scene, scale }: { scene: Scene; scale: number }) {
  // Far out on a large board they shrink with the land, or they would hide it.
  const size = Math.min(clamp(scale * 27, 8.5, 26), scale * 60) / 10;
  return (
    <g>
      {scene.drawing.continents.map(({ id, bonus, label, names, tint }) => {
        const [first, ...others] = scene.drawing.territories
          .filter(({ continent }) => continent === id)
          .map((territory) => holderOf(scene, territory.id));
        const holder = others.every((other) => other === first) ? first : undefined;
        const lines = wrap(nameOf({ names }));
        return (
          <g
            key={id}
            class={`board-continent board-tint-${tint}`}
            transform={`translate(${scaled(label, scale)}) scale(${size})`}
          >
            {lines.map((line, index) => (
              <text key={index} y={(index + 1 - lines.length) * 10.5 - 3}>
                {line}
              </text>
            ))}
            <g
              class={holder ? "board-bonus board-bonus-held" : "board-bonus"}
              style={holder && armyStyle(holder.color)}
              transform="translate(0 9.5) scale(0.85)"
            >
              {holder ? <path d={heraldry(holder.color).shape} /> : <circle r="9.5" />}
              <text dy="0.35em">+{bonus}</text>
            </g>
          </g>
        );
      })}
    </g>
  );
}
