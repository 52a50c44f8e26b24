import type { Feed } from "../../api/feed/feed";
import { player } from "../../api/identity";
import { fetchOptions } from "../../api/options";
import type { Game } from "../../api/types";
import { toast } from "../../design/toast";
import { otherBoardName } from "../../features/boards/names";
import { variantNames } from "../../features/rules/names";
import { fitRules, mostSeats, nearestOption } from "../../model/options";
import { isInvitedByName } from "../../model/strangers";
import { adjustments } from "./adjustments";
import { policyNames } from "./policy/policy";
import { t } from "./text";

/** What an invited player says yes or no to. */
export function seatQuestion(game: Game): string {
  if (isInvitedByName(game, player.value?.id)) return t("invited");
  const board = otherBoardName(game.rules?.board_id);
  const question = board ? t("rematch.on", { board }) : t("rematch");
  const variants = [...policyNames({ rated: game.rated }), ...variantNames(game.rules)].join(" · ");
  return variants ? `${question} ${variants}` : question;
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
  const rules = fitRules({ ...game.rules, board_id }, option, modes);
  await feed.table({ change_rules: { rules } });
  const changed = adjustments(game.rules, rules).join(" ");
  if (changed) toast(changed);
  return true;
}
