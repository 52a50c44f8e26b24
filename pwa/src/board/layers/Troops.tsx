import { armyStyle } from "../armies/armies";
import { FIGURES, muster } from "../armies/figures";
import { holderOf, type Scene, troopsOn } from "../scene";
import { useUnchanged } from "../useUnchanged";

/** In the drawing's units. A figure is drawn in a square of 48. */
const HEIGHT = 22;

/** The troops as infantry, cavalry and artillery, for a close look. */
export function Troops({ scene, scale }: { scene: Scene; scale: number }) {
  const unchanged = useUnchanged();
  return (
    <g class="board-troops" transform={`scale(${scale})`}>
      {scene.drawing.territories.map(({ id, posts }) => {
        const [color, troops] = [holderOf(scene, id)?.color, troopsOn(scene, id)];
        return unchanged(id, [posts, color, troops], () => (
          <g key={id} style={armyStyle(color)}>
            {muster(troops, posts.length).map((arm, index) => {
              const [x = 0, y = 0] = posts[index] ?? [];
              const place = `translate(${x - HEIGHT / 2} ${y - HEIGHT / 2}) scale(${HEIGHT / 48})`;
              return <path key={place} d={FIGURES[arm]} transform={place} />;
            })}
          </g>
        ));
      })}
    </g>
  );
}
