import { type Curve, world } from "./world";

const coasts = world.continents.map(({ id }) => ({
  id,
  path: world.territories.flatMap((t) => (t.continent === id ? t.path : [])).join(""),
}));

const lanes = [...world.lanes, ...world.gates].map(({ curve }) => curvePath(curve)).join("");

function curvePath([start, bend, end]: Curve): string {
  return `M${start}Q${bend} ${end}`;
}

const POINTS = [45, 135, 225, 315, 0, 90, 180, 270];

function CompassRose() {
  return (
    <g class="board-rose" transform="translate(128 700)">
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

/** All that never changes: the shallows in each continent's tint, the lanes and the bare land. */
export function Sea() {
  return (
    <svg class="board-sea" viewBox={`0 0 ${world.width} ${world.height}`} aria-hidden="true">
      <CompassRose />
      {coasts.map(({ id, path }) => (
        <g key={id} class={`board-shallows board-${id}`}>
          <path d={path} stroke-width="40" stroke-opacity="0.13" />
          <path d={path} stroke-width="24" stroke-opacity="0.24" />
          <path d={path} stroke-width="10" stroke-opacity="0.9" />
        </g>
      ))}
      <path class="board-lanes" d={lanes} />
      {coasts.map(({ id, path }) => (
        <path key={id} class="board-paper" d={path} />
      ))}
    </svg>
  );
}
