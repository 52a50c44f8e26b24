import type { Board, DiceRolled } from "../../api/types";
import { armyStyle } from "../../board/armies/armies";
import { UNKNOWN } from "../../board/armies/counts";
import { territoryName } from "../../i18n/names";
import { Land } from "../../model/land";
import type { Picture } from "../../model/picture";
import { lossesOf } from "../../model/rolls";
import { DiceRow, describeRolls } from "./Dice";
import { t } from "./text";

interface Props {
  board: Board;
  before: Picture;
  rolls: readonly DiceRolled[];
}

/** Two armies face to face: what each has left and has lost, and the latest dice between them. */
export function Battle({ board, before, rolls }: Props) {
  const last = rolls.at(-1);
  if (!last) return null;
  const land = new Land(board, before);
  const { attacker, defender } = lossesOf(rolls);
  const army = (id: string, seat: number, lost: number) => (
    <span class="battle-army" style={armyStyle(before.seats[seat - 1]?.color)}>
      <small>{id ? territoryName(id) : t("fog")}</small>
      <b key={lost} data-hit={lost > 0}>
        {id && !land.inFog(id) ? land.troops(id) - lost : UNKNOWN}
      </b>
      {lost > 0 && <i>−{lost}</i>}
    </span>
  );
  return (
    <div class="battle" role="img" aria-label={describeRolls(rolls)}>
      {army(last.source, before.turn_seat, attacker)}
      <DiceRow rolls={rolls} side="attack" />
      <small>{rolls.length > 1 && `×${rolls.length}`}</small>
      <DiceRow rolls={rolls} side="defense" />
      {army(last.target, land.owner(last.target), defender)}
    </div>
  );
}
