import type { Drawing, Point } from "../../api/drawings/drawing";
import { distance, regionOf, scaled } from "../geometry";
import type { Pieces } from "../scene";
import { badgeRadius } from "./layout";

/** From badge to badge. Across the edge of the map that takes two: one out and one in. */
export function legs(
  drawing: Drawing,
  source: string,
  target: string,
  echo: boolean,
): [Point, Point][] {
  const [from, to] = [regionOf(drawing, source)?.badge, regionOf(drawing, target)?.badge];
  if (!from || !to) return [];
  const out = drawing.gates.find((gate) => gate.from === source && gate.to === target);
  const back = drawing.gates.find((gate) => gate.from === target && gate.to === source);
  if (!out) return [[from, to]];
  // On a joined map both are whole arrows, and the first copy's reach into the second.
  if (echo && drawing.joined) return [];
  const leaving: [Point, Point] = [from, out.curve[2]];
  return back ? [leaving, [back.curve[2], to]] : [leaving];
}

/** A bowed arrow that widens towards its head, along the x axis and clear of both badges. */
export function outline(length: number, radius: number, bow: number): string {
  const [start, tip] = [radius * 0.6, length - radius * 1.1];
  const head = Math.min(radius * 1.15, (tip - start) * 0.7);
  const [neck, shaft, barb] = [tip - head, head * 0.27, head * 0.66];
  const [half, lift] = [(start + neck) / 2, bow * (neck - start)];
  const rise = bow * head * 1.6;
  return (
    `M${start} -1Q${half} ${lift + rise - shaft / 2} ${neck} ${rise - shaft}` +
    `L${neck - rise * 0.7} ${rise - barb}L${tip} 0L${neck + rise * 0.3} ${rise + barb}` +
    `L${neck} ${rise + shaft}Q${half} ${lift + rise + shaft / 2} ${start} 1z`
  );
}

export function Arrows({ scene, scale, echo = false }: Pieces) {
  const { drawing, arrows = [] } = scene;
  return (
    <g>
      {arrows.flatMap(({ path, kind }) =>
        path
          .flatMap((source, index) => legs(drawing, source, path[index + 1] ?? "", echo))
          .map(([from, to]) => {
            const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
            const angle = (Math.atan2(dy, dx) * 180) / Math.PI;
            const d = outline(
              distance(from, to) * scale,
              badgeRadius(drawing, scale),
              dx > 0 ? -0.14 : 0.14,
            );
            return (
              <g
                key={`${kind} ${from} ${to}`}
                transform={`translate(${scaled(from, scale)}) rotate(${angle})`}
              >
                <path class={`board-arrow board-arrow-${kind}`} d={d} />
              </g>
            );
          }),
      )}
    </g>
  );
}
