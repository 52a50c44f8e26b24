import type { Drawing } from "../../api/drawings/drawing";
import { memoize } from "../../model/memoize";
import { armyStyle, heraldry } from "../armies/armies";
import { regionOf } from "../geometry";
import { holderOf, type Scene } from "../scene";
import { tintOf } from "../tints";
import { useUnchanged } from "../useUnchanged";
import { Fog } from "./Fog";
import { Barriers, ChosenLanes } from "./Lanes";
import { Sides } from "./Sides";

// A path for each, since the browser would stroke one long path anew for every tile that it paints.
const bordersOf = memoize((drawing: Drawing) =>
  ["board-bevels", "board-borders"].map((kind) => (
    <g key={kind} class={kind}>
      {drawing.territories.map(({ id, path }) => (
        <path key={id} d={path} />
      ))}
    </g>
  )),
);

const barriersOf = memoize((drawing: Drawing) => <Barriers drawing={drawing} />);

/** The territories in their owners' colours. */
export function TerritoryShapes({ scene }: { scene: Scene }) {
  const { drawing } = scene;
  const unchanged = useUnchanged();
  const lit = new Set(scene.lit);
  const outline = (territory: string | undefined, kind: string) =>
    territory && (
      <g key={kind + territory} class={`board-outline board-${kind}`}>
        <path d={regionOf(drawing, territory)?.path} />
        <path d={regionOf(drawing, territory)?.path} />
      </g>
    );
  return (
    <svg
      class="board-land"
      data-contested={scene.owners.some(Boolean) || undefined}
      viewBox={`0 0 ${drawing.width} ${drawing.height}`}
      preserveAspectRatio="none"
      aria-hidden="true"
    >
      {drawing.territories.map(({ id, continent, path }) => {
        const holder = holderOf(scene, id);
        const inputs = [drawing, holder?.color, holder?.resigned, lit.has(id)];
        return unchanged(id, inputs, () => (
          <path
            key={id}
            d={path}
            class={`board-territory board-${holder ? "held" : `tint-${tintOf(drawing, continent)}`}`}
            style={holder && armyStyle(holder.color)}
            data-land={id}
            data-army={holder && heraldry(holder.color).name}
            data-resigned={holder?.resigned || undefined}
            data-lit={lit.has(id) || undefined}
          />
        ));
      })}
      <Sides scene={scene} />
      {bordersOf(drawing)}
      <Fog scene={scene} />
      <path class="board-divides" d={drawing.divides} />
      <path class="board-divides board-stitch" d={drawing.divides} />
      {barriersOf(drawing)}
      {outline(scene.selected, "selected")}
      {outline(scene.target, "target")}
      <ChosenLanes drawing={drawing} chosen={scene.target ?? scene.selected} />
      {scene.effects?.map(
        ({ key, kind, territory }) =>
          kind === "conquest" && (
            <path key={key} class="board-flash" d={regionOf(drawing, territory)?.path} />
          ),
      )}
    </svg>
  );
}
