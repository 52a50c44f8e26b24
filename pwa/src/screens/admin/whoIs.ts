import type { Player } from "../../api/types";
import { noteNames } from "../../i18n/people";
import { t } from "./text";

/** What no player did was done with `kamchatka admin`. */
export function whoIs(someone: Player | undefined): string {
  if (!someone) return t("theOwner");
  noteNames([someone]);
  return someone.name || t("erased");
}
