import type { Game, Seat } from "../../api/types";
import { headingOfMany } from "../../features/ending/outcome";
import { seatName } from "../../features/narration/words";
import { list } from "../../i18n/format";
import type { Picture } from "../../model/picture";
import { t } from "./text";

/** More names than this do not fit on the line. The roster marks them all. */
const MOST_CALLED = 2;

export function headline(game: Game, { phase }: Picture, called: readonly Seat[]): string {
  const names = list(called.map(({ number }) => seatName(game.seats, number)));
  const open = game.seats.filter(({ kind }) => kind === "SEAT_KIND_OPEN").length;
  if (phase === "PHASE_LOBBY") return open > 0 ? t("waiting", { count: open }) : t("ready");
  if (phase === "PHASE_FINISHED") {
    if (called.length === 0) return t("over");
    return headingOfMany(called) ?? t("won", { names, count: called.length });
  }
  if (game.paused) return t("paused");
  if (game.deserted) return t("deserted");
  if (phase === "PHASE_DEFEND") return t("call.defend", { names });
  if (phase === "PHASE_CHOOSE_CAPITAL") {
    const few = called.length > 0 && called.length <= MOST_CALLED;
    return few ? t("call.capital", { names }) : t("call.capitals");
  }
  return t(called[0]?.kind === "SEAT_KIND_BOT" || called[0]?.away ? "call.bot" : "call.turn", {
    names,
  });
}
