import { teamOf } from "../../model/teams";
import { holderOf, type Scene } from "../scene";

/** Team by team, in a tile of 16: stripes, dots, level lines and crosses. */
const WEAVES = [
  "M-4 4l8-8M0 16L16 0M12 20l8-8",
  "M4 3a1 1 0 1 0 .01 0M12 11a1 1 0 1 0 .01 0",
  "M0 8h16",
  "M5 8h6M8 5v6",
];

/** Gives the land of each team one pattern, across its armies' colours. */
export function Sides({ scene }: { scene: Scene }) {
  if (!scene.seats.some(teamOf)) return null;
  return (
    <g class="board-sides">
      {WEAVES.map((weave, index) => (
        <pattern
          key={weave}
          id={`board-team-${index + 1}`}
          width="16"
          height="16"
          patternUnits="userSpaceOnUse"
        >
          <path d={weave} stroke="#fff" transform="translate(0 1.5)" />
          <path d={weave} stroke="#000" />
        </pattern>
      ))}
      {scene.drawing.territories.map(({ id, path }) => {
        const team = teamOf(holderOf(scene, id));
        return team > 0 && <path key={id} d={path} fill={`url(#board-team-${team})`} />;
      })}
    </g>
  );
}
