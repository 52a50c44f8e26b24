import { serverNow } from "../../api/connection";
import type { Feed } from "../../api/feed/feed";
import { startGame } from "../../api/games";
import type { Game, Seat } from "../../api/types";
import { confirm } from "../../design/confirm";
import { botLevel } from "../../features/quickGame/quickGame";
import { list } from "../../i18n/format";
import { amongStrangers } from "../../model/strangers";
import { areUneven } from "./teams/evenness";
import { t } from "./text";

/** The seats that are open, or whose players have not said yes. */
export function unfilledSeats(game: Game): Seat[] {
  return game.seats.filter((seat) => seat.kind === "SEAT_KIND_OPEN" || seat.invited);
}

/** The guests are still being given time to read a change of the rules. */
export function isBeingRead({ fair_start_time }: Game): boolean {
  return !!fair_start_time && Date.parse(fair_start_time) > serverNow();
}

/** Starts the game, with bots in the unfilled seats if whoever starts it agrees to that. */
export async function startWithBots(feed: Feed, game: Game): Promise<void> {
  const unfilled = unfilledSeats(game);
  if (unfilled.length && !(await confirm(question(unfilled)))) return;
  // Someone may have sat down, said yes, changed sides or changed the rules meanwhile.
  const current = () => feed.game.value ?? game;
  if (isBeingRead(current()) || areUneven(current())) return;
  for (const { number } of unfilledSeats(current())) {
    if (!unfilledSeats(current()).some((seat) => seat.number === number)) continue;
    await feed.table({ seat_bot: { seat: number, bot: botLevel.value } });
  }
  if (!amongStrangers(game)) await startGame(game);
  await feed.refresh();
}

function question(unfilled: readonly Seat[]) {
  const names = unfilled.filter((seat) => seat.invited).map(({ name }) => name);
  const open = unfilled.length - names.length;
  const sentences = [
    names.length && t("fill.invited", { names: list(names), count: names.length }),
    open && t("fill.text", { count: open }),
  ];
  return {
    title: t("fill.title"),
    text: sentences.filter(Boolean).join(" "),
    action: names.length ? t("fill.replace", { count: unfilled.length }) : t("fill.action"),
    refusal: t("fill.wait"),
  };
}
