import { armyStyle } from "../armies/armies";
import { regionOf, world } from "../geometry";
import { holderOf, isDimmed, type Scene } from "../scene";

// A path for each, since the browser would stroke one long path anew for every tile that it paints.
const borders = ["board-bevels", "board-borders"].map((kind) => (
  <g key={kind} class={kind}>
    {world.territories.map(({ id, path }) => (
      <path key={id} d={path} />
    ))}
  </g>
));

/** The territories in their owners' colours. */
export function TerritoryShapes({ scene }: { scene: Scene }) {
  const outline = (territory: string | undefined, kind: string) =>
    territory && (
      <g key={kind + territory} class={`board-outline board-${kind}`}>
        <path d={regionOf(territory)?.path} />
        <path d={regionOf(territory)?.path} />
      </g>
    );
  return (
    <svg
      class="board-land"
      data-contested={scene.owners.some(Boolean) || undefined}
      viewBox={`0 0 ${world.width} ${world.height}`}
      aria-hidden="true"
    >
      {world.territories.map(({ id, continent, path }) => {
        const holder = holderOf(scene, id);
        return (
          <path
            key={id}
            d={path}
            class={`board-territory board-${holder ? "held" : continent}`}
            style={holder && armyStyle(holder.color)}
            data-land={id}
            data-resigned={holder?.resigned || undefined}
            data-dimmed={isDimmed(scene, id) || undefined}
          />
        );
      })}
      {borders}
      <path class="board-divides" d={world.divides} />
      <path class="board-divides board-stitch" d={world.divides} />
      {outline(scene.selected, "selected")}
      {outline(scene.target, "target")}
      {scene.effects?.map(
        ({ key, kind, territory }) =>
          kind === "conquest" && (
            <path key={key} class="board-flash" d={regionOf(territory)?.path} />
          ),
      )}
    </svg>
  );
}
