import type { Feed } from "../../api/feed/feed";
import { fetchOptions } from "../../api/options";
import type { Game } from "../../api/types";
import { toast } from "../../design/toast";
import { otherBoardName } from "../../features/boards/names";
import { fitRules, mostSeats, nearestOption } from "../../model/options";
import { t } from "./text";

export function rematchQuestion(game: Game): string {
  const board = otherBoardName(game.rules?.board_id);
  return board ? t("rematch.on", { board }) : t("rematch");
}

/** Moves the lobby to that board, if it has room for the seats. */
export async function changeBoard(feed: Feed, board_id: string): Promise<boolean> {
  const { modes } = await fetchOptions(board_id);
  const game = feed.game.peek();
  if (!game?.rules) return false;
  const seats = game.seats.filter((seat) => seat.kind !== "SEAT_KIND_NEUTRAL").length;
  const option = nearestOption(modes, game.rules.mode, seats);
  if (!option) {
    toast(t("board.full", { most: mostSeats(modes) }), true);
    return false;
  }
  await feed.table({ change_rules: { rules: fitRules({ ...game.rules, board_id }, option) } });
  return true;
}
