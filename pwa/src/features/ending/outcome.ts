/** How a game was won, in words. */
import type { Board, GameEnded, Move, Seat } from "../../api/types";
import { teamName } from "../../i18n/names";
import type { Picture } from "../../model/picture";
import { inGame } from "../../model/seats";
import { sidesOf } from "../../model/teams";
import { describeCause } from "../narration/moves";
import { bestFirst, isScored, MEASURES, sideScore } from "./score";
import { t } from "./text";

/** More names than this are too long for a heading. The standings mark them all. */
const MOST_NAMED = 2;

/** The heading for a team's win, or for more winners than a heading can name. */
export function headingOfMany(winners: readonly Seat[]): string | undefined {
  const [team, another] = new Set(winners.map((seat) => seat.team));
  if (team && !another) return t("team.wins", { team: teamName(team) });
  return winners.length > MOST_NAMED ? t("shared") : undefined;
}

export function endOf(log: readonly Move[]): GameEnded | undefined {
  const move = log.find(({ phase }) => phase === "PHASE_FINISHED");
  return move?.events.find((event) => event.game_ended)?.game_ended;
}

export function describeOutcome(board: Board, picture: Picture, log: readonly Move[]): string {
  const end = endOf(log);
  if (!end) return "";
  return `${describeCause(end, picture.seats)} ${describeDecider(board, picture, end)}`.trim();
}

/** What parted the winner from the runner-up, if the game was scored or won by share. */
export function describeDecider(board: Board, picture: Picture, end: GameEnded): string {
  const [best, next] = sidesOf(picture.seats)
    .filter((side) => side.some(inGame))
    .map((side) => sideScore(board, picture, side))
    .sort(bestFirst);
  if (best && end.ending === "ENDING_SHARE") {
    return t("by.share", { held: best.territories, all: board.territories.length });
  }
  if (!isScored(end) || !best || !next) return "";
  const measure = MEASURES.find((each) => best[each] !== next[each]);
  if (!measure) return t("by.nothing");
  const level = measure === "territories" && picture.seats.some(({ capital }) => capital);
  return t(level ? "by.territories.level" : `by.${measure}`, {
    best: best[measure],
    next: next[measure],
  });
}
