import { mySeats } from "../../../api/identity";
import type { Game, Seat } from "../../../api/types";
import { confirm } from "../../../design/confirm";
import { toast } from "../../../design/toast";
import { inGame } from "../../../model/seats";
import { t } from "../text";

/** The server takes one seat's vote to end for all the seats of its device, so each is asked here. */
export async function othersAgree(game: Game, voter: Seat): Promise<boolean> {
  const others = mySeats(game).filter(
    (seat) => seat.number !== voter.number && inGame(seat) && !seat.away,
  );
  for (const { name } of others) {
    const agrees = await confirm({
      title: t("vote.ask", { name }),
      text: t("vote.text"),
      action: t("vote.agreeAs", { name }),
      refusal: t("vote.playOn"),
    });
    if (!agrees) {
      toast(t("vote.declined", { name }));
      return false;
    }
  }
  return true;
}
