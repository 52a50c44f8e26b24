import { teamLetter, teamName } from "../../i18n/names";
import "./armies.css";

/** A team's letter on a plate, 10 wide, for use inside an SVG. */
export function TeamPlate({ team, transform }: { team: number; transform?: string }) {
  return (
    <g class="team-plate" data-team={team} transform={transform}>
      <rect x="-5" y="-5" width="10" height="10" rx={team > 2 ? 5 : 2} />
      <text y="3">{teamLetter(team)}</text>
    </g>
  );
}

/** The plate that a team's badges bear on the board. Nothing for team 0. */
export function TeamMark({ team, size = 16 }: { team: number | undefined; size?: number }) {
  if (!team) return null;
  return (
    <svg
      class="team-mark"
      viewBox="-6 -6 12 12"
      width={size}
      height={size}
      role="img"
      aria-label={teamName(team)}
    >
      <TeamPlate team={team} />
    </svg>
  );
}
