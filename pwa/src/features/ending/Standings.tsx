import type { Board, Game, Move, Seat } from "../../api/types";
import { Emblem } from "../../board/armies/Emblem";
import { TeamMark } from "../../board/armies/TeamMark";
import { missionText, teamName } from "../../i18n/names";
import { describeRound } from "../narration/words";
import { endOf } from "./outcome";
import { standingsOf, teamStandings } from "./ranking";
import { isScored, MEASURES } from "./score";
import { t } from "./text";
import "./standings.css";

const DEEDS = ["territories", "taken", "defeated"] as const;

interface Props {
  board: Board;
  game: Game;
  log: readonly Move[];
  you?: Seat;
}

/** Every seat with its mission. A game that was scored shows what it was scored by. */
export function Standings({ board, game, log, you }: Props) {
  const scoring = MEASURES.slice(game.rules?.mode === "MODE_CAPITALS" ? 0 : 1);
  const columns = isScored(endOf(log)) ? scoring : DEEDS;
  const factsOf = (seat: Seat) => [
    seat.number === you?.number && t("you"),
    seat.resigned ? t("resigned") : seat.eliminated && t("eliminated"),
    seat.team > 0 && seat.resigned && t("team.left"),
    seat.eliminated && game.winners.includes(seat.number) && t("team.winsToo"),
    seat.helped && t("helped"),
    seat.mission && missionText(seat.mission, game.seats),
  ];
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keys must be able to scroll it.
    <section class="standings-frame" aria-label={t("standings")} tabIndex={0}>
      <table class="standings">
        <thead>
          <tr>
            <th scope="col">{describeRound(game.round, 0)}</th>
            {columns.map((column) => (
              <th key={column} scope="col">
                {t(column)}
              </th>
            ))}
          </tr>
        </thead>
        {teamStandings(standingsOf(board, game, log), game.winners).map(({ team, rows, total }) => (
          <tbody key={team}>
            {team > 0 && (
              <tr class="standings-team">
                <th scope="row">
                  <span class="seat-name">
                    <span aria-hidden="true">
                      <TeamMark team={team} size={18} />
                    </span>
                    {teamName(team)}
                  </span>
                </th>
                {columns.map((column) => (
                  <td key={column}>{total[column]}</td>
                ))}
              </tr>
            )}
            {rows.map(({ seat, ...figures }) => (
              <tr key={seat.number} data-winner={game.winners.includes(seat.number)}>
                <th scope="row">
                  <span class="seat-name">
                    {seat.place > 0 && (
                      <span
                        class="standing-place"
                        role="img"
                        aria-label={t("place", { place: seat.place })}
                      >
                        {seat.place}
                      </span>
                    )}
                    <Emblem color={seat.color} size={18} />
                    <span>
                      {seat.name}
                      <small class="standing-facts">
                        {factsOf(seat).filter(Boolean).join(" · ")}
                      </small>
                    </span>
                  </span>
                </th>
                {columns.map((column) => (
                  <td key={column}>{figures[column]}</td>
                ))}
              </tr>
            ))}
          </tbody>
        ))}
      </table>
    </section>
  );
}
