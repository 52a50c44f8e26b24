import { HIDDEN } from "../../model/fog";
import type { Scene } from "../scene";
import "./fog.css";

/** Soft patches in a tile of 260 by 180: x, y and the radius across. None crosses the tile's side. */
const WISPS = [
  [72, 40, 70],
  [196, 76, 62],
  [104, 138, 84],
  [222, 158, 36],
];
const CURLS =
  "M34 52h44a9 9 0 1 0-8-13M48 61h44M168 88h40a8 8 0 1 0-7-12M158 97h36M78 146h48a9 9 0 1 0-8-13M94 155h44";

/**
 * A bank of cloud over the territories out of sight. Its billows are the round dashes of a wide
 * stroke, since a blur would be worked out anew for every tile that the browser paints.
 */
export function Fog({ scene: { drawing, owners } }: { scene: Scene }) {
  const hidden = drawing.territories.filter((_, index) => owners[index] === HIDDEN);
  if (hidden.length === 0) return null;
  const layer = (kind: string) => (
    <g class={`board-fog-${kind}`}>
      {hidden.map(({ id, path }) => (
        <path key={id} d={path} />
      ))}
    </g>
  );
  return (
    <g class="board-fog">
      <radialGradient id="board-wisp">
        <stop />
        <stop offset="1" stop-opacity="0" />
      </radialGradient>
      <pattern id="board-cloud" width="260" height="180" patternUnits="userSpaceOnUse">
        <rect width="260" height="180" />
        {WISPS.map(([x, y, radius = 0]) => (
          <ellipse key={x} cx={x} cy={y} rx={radius} ry={radius / 2} fill="url(#board-wisp)" />
        ))}
        <path d={CURLS} />
      </pattern>
      {layer("billows")}
      {layer("bank")}
    </g>
  );
}
