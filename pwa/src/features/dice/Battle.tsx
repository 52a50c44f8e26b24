import type { Board, DiceRolled } from "../../api/types";
import { armyStyle } from "../../board/armies/armies";
import { territoryName } from "../../i18n/names";
import { Land } from "../../model/land";
import type { Picture } from "../../model/picture";
import { lossesOf } from "../../model/rolls";
import { DiceRow, describeRolls } from "./Dice";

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
  const army = (id: string, lost: number) => (
    <span class="battle-army" style={armyStyle(before.seats[land.owner(id) - 1]?.color)}>
      <small>{territoryName(id)}</small>
      <b key={lost} data-hit={lost > 0}>
        {land.troops(id) - lost}
      </b>
      {lost > 0 && <i>−{lost}</i>}
    </span>
  );
  return (
    <div class="battle" role="img" aria-label={describeRolls(rolls)}>
      {army(last.source, attacker)}
      <DiceRow rolls={rolls} side="attack" />
      <small>{rolls.length > 1 && `×${rolls.length}`}</small>
      <DiceRow rolls={rolls} side="defense" />
      {army(last.target, defender)}
    </div>
  );
}
