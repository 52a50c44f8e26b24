/** Leaving the table, and taking others or their seats from it. What cannot be undone asks first. */
import type { Feed } from "../../api/feed/feed";
import { isHost, mySeats } from "../../api/identity";
import type { Game, Seat } from "../../api/types";
import { confirm } from "../../design/confirm";
import { modeName } from "../../i18n/names";
import type { Shrinking } from "../../model/options";
import { amongStrangers } from "../../model/strangers";
import { adjustments } from "./adjustments";
import { followOccupant } from "./occupant";
import { t } from "./text";

/** Gives up one seat, or all of this player's, and tells whether it did. */
export async function leave(feed: Feed, game: Game, seat?: Seat): Promise<boolean> {
  const mine = mySeats(game);
  if (seat && mine.length > 1) {
    await feed.table({ leave: { seat: seat.number } });
    return true;
  }
  const guests = game.seats.filter((other) => other.player_id && !mine.includes(other));
  const closes = amongStrangers(game) && guests.every((guest) => guest.invited);
  const question = {
    title: t("leave.title"),
    text: t(closes ? "leave.closes" : guests.length ? "leave.toGuest" : "leave.toNext"),
    action: t("changed.leave"),
    danger: true,
  };
  if (isHost(game) && !(await confirm(question))) return false;
  await feed.table({ leave: {} });
  return true;
}

/** Opens or removes the seat, and tells whether it did. `shrinking`: the rules must change first. */
export async function vacate(
  feed: Feed,
  seat: Seat,
  command: "open_seat" | "remove_seat",
  shrinking?: Shrinking,
): Promise<boolean> {
  const person = seat.kind === "SEAT_KIND_PLAYER";
  if ((person || shrinking) && !(await confirm(questionOn(seat, shrinking)))) return false;
  // The table may have changed while the question was open.
  const occupant = () => followOccupant(seat, feed.game.peek()?.seats ?? []);
  if (shrinking && occupant()) await feed.table({ change_rules: { rules: shrinking.before } });
  const number = occupant()?.number;
  if (number) await feed.table({ [command]: { seat: number } });
  return true;
}

/** Beside those of the mode and the short game, which the question puts in its own words. */
function otherChanges({ now, after }: Shrinking): string[] {
  return adjustments({ ...now, mode: after.mode, short_game: after.short_game }, after);
}

function questionOn({ kind, name, invited }: Seat, shrinking: Shrinking | undefined) {
  const person = kind === "SEAT_KIND_PLAYER";
  const mode = shrinking && modeName(shrinking.after.mode);
  const sentences = [
    person && t(invited ? "remove.invited" : "remove.text"),
    mode && !shrinking.keepsMode && t("remove.mode", { mode }),
    mode && shrinking.keepsMode && shrinking.now.short_game && t("remove.full", { mode }),
    ...(shrinking ? otherChanges(shrinking) : []),
  ];
  return {
    title: person ? t("remove.title", { name }) : t("seat.remove"),
    text: sentences.filter(Boolean).join(" "),
    action: mode ? t("remove.andPlay", { mode }) : t("remove.action"),
    danger: person,
  };
}
