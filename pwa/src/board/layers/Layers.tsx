import { useMemo } from "preact/hooks";
import { stretched } from "../projection";
import type { Scene } from "../scene";
import { Arrows } from "./Arrows";
import { Badges, Chips, Glimpses, Halos } from "./Badges";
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
  // Most taps change a count or two, and leave the land and what is lit as they were.
  const { owners, seats, lit, selected, target, effects } = scene;
  const look = [
    placed,
    scale,
    JSON.stringify([
      owners,
      seats.map(({ color, resigned, team }) => [color, resigned, team]),
      lit,
      selected,
      target,
      effects,
    ]),
  ];
  const [land, continents, halos] = useMemo(
    () => [
      <TerritoryShapes key="land" scene={scene} />,
      <ContinentNames key="continents" {...pieces} />,
      <Halos key="halos" {...pieces} />,
    ],
    look,
  );
  return (
    <>
      {sea}
      {land}
      <svg class="board-pieces" aria-hidden="true">
        {continents}
        {scale >= FIGURES_SCALE && <Troops {...pieces} />}
        {halos}
        <Arrows {...pieces} echo={echo} />
        <TerritoryNames drawing={placed} scale={scale} />
        {scene.overlay?.({ ...pieces, echo })}
        {scene.lastSeen && <Glimpses {...pieces} echo={echo} />}
        <Chips {...pieces} echo={echo} />
        <Badges {...pieces} echo={echo} />
      </svg>
    </>
  );
}
