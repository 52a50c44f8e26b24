import type { Game } from "../../api/types";
import { list } from "../../i18n/format";
import { t } from "./text";
import { seatName } from "./words";

/** An open vote to end, in one line. Empty while there is none. */
export function describeEndVote({ seats, yet_to_agree }: Game): string {
  const names = yet_to_agree.map((number) => seatName(seats, number));
  return names.length ? t("endVote.open", { names: list(names) }) : "";
}
