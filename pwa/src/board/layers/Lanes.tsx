/** The borders that the shapes alone do not tell: lanes, one-way borders and walls. */
import type { Drawing, Lane } from "../../api/drawings/drawing";

/** Up to so many lanes can be told apart on a board of any size. */
const FEW_LANES = 30;
/** The length of an arrowhead's barbs, in the drawing's units. */
const BARB = 13;

function curvePath({ curve: [start, bend, end] }: Lane): string {
  return `M${start}Q${bend} ${end}`;
}

function arrowPath(drawing: Drawing, lane: Lane): string {
  const [start, bend, end] = lane.curve;
  // A gate ends under a badge, which would hide its head.
  const headAt = drawing.gates.includes(lane) ? 0.6 : 1;
  const between = (from: number, to: number) => from + (to - from) * headAt;
  const along = (axis: 0 | 1) => {
    const [near, far] = [between(start[axis], bend[axis]), between(bend[axis], end[axis])];
    return [between(near, far), far - near] as const;
  };
  const [[x, dx], [y, dy]] = [along(0), along(1)];
  const barb = (turn: number) => {
    const angle = Math.atan2(dy, dx) + turn;
    return [x - BARB * Math.cos(angle), y - BARB * Math.sin(angle)];
  };
  return `${curvePath(lane)}M${barb(0.6)}L${x} ${y}L${barb(-0.6)}`;
}

function lanesOf(drawing: Drawing): Lane[] {
  // Joined, a gate is a whole lane, and the way back would be drawn over it.
  const leads = ({ from, to, curve, oneWay }: Lane) =>
    oneWay ||
    (curve[2][0] > drawing.width &&
      !drawing.gates.some((back) => back.oneWay && back.from === to && back.to === from));
  const gates = drawing.joined ? drawing.gates.filter(leads) : drawing.gates;
  return [...drawing.lanes, ...gates];
}

/** As on a map of rooms or dots, where every border is a lane. */
function hasManyLanes({ lanes, territories }: Drawing): boolean {
  return lanes.length > Math.max(FEW_LANES, territories.length);
}

function hasManyArrows({ lanes }: Drawing): boolean {
  return lanes.filter(({ oneWay }) => oneWay).length > FEW_LANES;
}

/** Under the land. */
export function SeaLanes({ drawing }: { drawing: Drawing }) {
  const twoWay = lanesOf(drawing).filter(({ oneWay }) => !oneWay);
  return (
    <g class="board-lanes" data-faint={hasManyLanes(drawing) || undefined}>
      {twoWay.map((lane) => (
        <path key={`${lane.from} ${lane.to}`} d={curvePath(lane)} />
      ))}
    </g>
  );
}

function Cased({ d, kind, faint }: { d: string; kind: string; faint?: boolean }) {
  if (!d) return null;
  return (
    <g class={`board-${kind}`} data-faint={faint || undefined}>
      <path d={d} />
      <path d={d} />
    </g>
  );
}

/** Over the land, since they lie where territories touch. */
export function Barriers({ drawing }: { drawing: Drawing }) {
  const oneWay = lanesOf(drawing).filter((lane) => lane.oneWay);
  return (
    <>
      <Cased kind="walls" d={drawing.walls} />
      <Cased
        kind="ways"
        d={oneWay.map((lane) => arrowPath(drawing, lane)).join("")}
        faint={hasManyArrows(drawing)}
      />
    </>
  );
}

/** Among faint lanes, those of the chosen territory stand out. */
export function ChosenLanes({ drawing, chosen }: { drawing: Drawing; chosen?: string }) {
  if (!hasManyLanes(drawing) && !hasManyArrows(drawing)) return null;
  const d = lanesOf(drawing)
    .filter(({ from, to }) => from === chosen || to === chosen)
    .map((lane) => (lane.oneWay ? arrowPath(drawing, lane) : curvePath(lane)));
  return <Cased kind="ways" d={d.join("")} />;
}
