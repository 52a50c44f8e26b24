import type { Drawing, Point } from "../../api/drawings/drawing";
import { landOf } from "../geometry";
import { SeaLanes } from "./Lanes";

/** The globe's radius, before it is scaled to the drawing, and then as a share of its width. */
const GLOBE = 1120;
const GLOBE_SHARE = 0.65;

/** The meridians and parallels of a globe that the world is laid on. */
const graticule = Array.from({ length: 8 }, (_, line) => {
  const angle = (line * Math.PI) / 16;
  const [far, near] = [GLOBE * Math.cos(angle), GLOBE * Math.sin(angle)];
  const meridian = (sweep: number) =>
    `M0 ${-GLOBE}A${(GLOBE * (line + 1)) / 8} ${GLOBE} 0 0 ${sweep} 0 ${GLOBE}`;
  return `${meridian(0)}${meridian(1)}M${-far} ${near}H${far}M${-far} ${-near}H${far}`;
}).join("");

const POINTS = [45, 135, 225, 315, 0, 90, 180, 270];

function CompassRose({ at }: { at: Point }) {
  return (
    <g class="board-rose" transform={`translate(${at})`}>
      <circle r="44" />
      <circle r="39" stroke-dasharray="1 5.807" stroke-width="5" />
      {POINTS.map((angle) => (
        <g key={angle} transform={`rotate(${angle}) scale(${angle % 90 ? 0.6 : 1})`}>
          <path d="M0-64 9-9 0 0z" />
          <path d="M0-64-9-9 0 0z" class="board-rose-shade" />
        </g>
      ))}
    </g>
  );
}

/** All that never changes: each continent's waters in its tint, the lanes and the bare land. */
export function Sea({ drawing }: { drawing: Drawing }) {
  const { width, height, compass } = drawing;
  // A path for each continent, since the browser fills a whole path for every tile that it paints.
  const land = (kind: string) => (
    <g class={kind}>
      {drawing.continents.map(({ id }) => (
        <path key={id} d={landOf(drawing, id)} />
      ))}
    </g>
  );
  return (
    <svg
      class="board-sea"
      viewBox={`0 0 ${width} ${height}`}
      preserveAspectRatio="none"
      aria-hidden="true"
    >
      <svg
        y={-height}
        width={width}
        height={3 * height}
        overflow={drawing.joined ? "hidden" : "visible"}
        aria-hidden="true"
      >
        <path
          class="board-graticule"
          d={`${graticule}M0 ${-GLOBE}V${GLOBE}`}
          transform={`translate(${width / 2} ${height * 1.5}) scale(${(width * GLOBE_SHARE) / GLOBE})`}
        />
      </svg>
      {compass && <CompassRose at={compass} />}
      {drawing.continents.map(({ id, waters, tint }) => (
        <path key={id} class={`board-waters board-tint-${tint}`} d={waters} />
      ))}

      <SeaLanes drawing={drawing} />
      {land("board-cliffs")}
      {land("board-paper")}
    </svg>
  );
}
