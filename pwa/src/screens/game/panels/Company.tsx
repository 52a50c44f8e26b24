import type { Game, Seat } from "../../../api/types";
import { list } from "../../../i18n/format";
import { teamName } from "../../../i18n/names";
import { alliesOf } from "../../../model/teams";
import { t } from "../text";

/** Whom the seat plays with, and how far it sees. Nothing in a game with no teams and no fog. */
export function Company({ game, me }: { game: Game; me: Seat }) {
  const names = list(alliesOf(game.seats, me.number).map(({ name }) => name));
  return (
    <>
      {names && t("goal.allies", { team: teamName(me.team), names })}{" "}
      {game.rules?.fog && t(names ? "goal.fog.team" : "goal.fog")}
    </>
  );
}
