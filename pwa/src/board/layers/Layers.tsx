import { useMemo } from "preact/hooks";
import { stretched } from "../projection";
import type { Scene } from "../scene";
import { Arrows } from "./Arrows";
import { Badges, Chips, Halos } from "./Badges";
import { ContinentNames, TerritoryNames } from "./Lettering";
import { FIGURES_SCALE } from "./layout";
import { Sea } from "./Sea";
import { TerritoryShapes } from "./TerritoryShapes";
import { Troops } from "./Troops";

interface Props {
  scene: Scene;
  scale: number;
  stretch: number;
  /** The copy that goes on past the map's side, where the world wraps. */
  echo?: boolean;
}

/** One copy of the map. The badges come last, so that nothing on it can cover a count. */
export function Layers({ scene, scale, stretch, echo }: Props) {
  const { drawing } = scene;
  // The same element each time, which Preact therefore never renders again.
  const sea = useMemo(() => <Sea drawing={drawing} />, [drawing]);
  const placed = useMemo(() => stretched(drawing, stretch), [drawing, stretch]);
  const pieces = { scene: { ...scene, drawing: placed }, scale };
  return (
    <>
      {sea}
      <TerritoryShapes scene={scene} />
      <svg class="board-pieces" aria-hidden="true">
        <ContinentNames {...pieces} />
        {scale >= FIGURES_SCALE && <Troops {...pieces} />}
        <Halos {...pieces} />
        <Arrows {...pieces} />
        <TerritoryNames drawing={placed} scale={scale} />
        <Chips {...pieces} echo={echo} />
        <Badges {...pieces} echo={echo} />
      </svg>
    </>
  );
}
