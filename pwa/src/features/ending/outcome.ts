/** How a game was won, in words. */
import type { Board, GameEnded, Move } from "../../api/types";
import type { Picture } from "../../model/picture";
import { inGame } from "../../model/seats";
import { describeCause } from "../narration/moves";
import { bestFirst, isScored, MEASURES, scoreOf } from "./score";
import { t } from "./text";

/** More names than this are too long for a heading. The standings mark them all. */
const MOST_NAMED = 2;

export function headingOfMany(winners: readonly unknown[]): string | undefined {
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

/** What parted the winner from the runner-up, if the game was scored. */
export function describeDecider(board: Board, picture: Picture, end: GameEnded): string {
  const [best, next] = picture.seats
    .filter(inGame)
    .map(({ number }) => scoreOf(board, picture, number))
    .sort(bestFirst);
  if (!isScored(end) || !best || !next) return "";
  const measure = MEASURES.find((each) => best[each] !== next[each]);
  if (!measure) return t("by.nothing");
  const level = measure === "territories" && picture.seats.some(({ capital }) => capital);
  return t(level ? "by.territories.level" : `by.${measure}`, {
    best: best[measure],
    next: next[measure],
  });
}
