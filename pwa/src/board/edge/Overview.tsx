import { useMemo } from "preact/hooks";
import { HIDDEN } from "../../model/fog";
import { armyStyle } from "../armies/armies";
import type { Camera } from "../camera/camera";
import { toDrawing } from "../camera/view";
import { holderOf, type Scene } from "../scene";

/** The whole map in its owners' colours, with a window on the part that is in view. */
export function Overview({ scene, camera }: { scene: Scene; camera: Camera }) {
  const { drawing } = scene;
  const land = useMemo(
    () =>
      drawing.territories.map(({ id, path }, index) => (
        <path
          key={id}
          d={path}
          data-fog={scene.owners[index] === HIDDEN || undefined}
          style={armyStyle(holderOf(scene, id)?.color)}
        />
      )),
    [drawing, scene.owners.join(), scene.seats.map(({ color }) => color).join()],
  );
  const rest = camera.rest.value;
  if (!rest) return null;
  const { view, frame } = rest;
  const [x, y] = toDrawing(view, frame, [0, 0]);
  const [width, height] = [frame.width / view.scale, frame.height / view.scale / view.stretch];
  return (
    <svg viewBox={`0 0 ${drawing.width} ${drawing.height}`} aria-hidden="true">
      <svg width={drawing.width} height={drawing.height} aria-hidden="true">
        {land}
        {[x, x - drawing.width].slice(0, camera.wraps.value ? 2 : 1).map((left) => (
          <rect key={left} x={left} y={y} width={width} height={height} />
        ))}
      </svg>
    </svg>
  );
}
