import { drawingOf } from "../../api/drawings/drawings";
import type { Board } from "../../api/types";
import { Figure } from "../../board/armies/Figure";
import { Silhouette } from "../../board/Silhouette";
import { tintOf } from "../../board/tints";
import { indexOf } from "../../model/territories";
import { cardName } from "../narration/words";
import { t } from "./text";
import "./card.css";

const SYMBOLS = ["SYMBOL_INFANTRY", "SYMBOL_CAVALRY", "SYMBOL_ARTILLERY"] as const;

/** A territory card or a wild card. A small one shows only its symbol. */
export function Card({ id, board, small = false }: { id: string; board: Board; small?: boolean }) {
  const territory = board.territories[indexOf(board, id)];
  const drawing = drawingOf(board.id);
  const symbols = SYMBOLS.filter((symbol) => !territory || symbol === territory.symbol);
  const label = `${cardName(id)}: ${symbols.map((symbol) => t(`cards.${symbol}`)).join(", ")}`;
  const size = (small ? 26 : 40) * (territory ? 1 : small ? 0.5 : 0.6);
  return (
    <span
      class="playing-card"
      data-small={small}
      data-tint={territory && drawing && tintOf(drawing, territory.continent)}
      role="img"
      aria-label={label}
    >
      {!small && <span class="playing-card-name">{cardName(id)}</span>}
      {!small && territory && drawing && (
        <span class="playing-card-land">
          <Silhouette drawing={drawing} territory={id} size={44} />
        </span>
      )}
      <span class="playing-card-symbols">
        {symbols.map((symbol) => (
          <Figure key={symbol} symbol={symbol} size={size} />
        ))}
      </span>
    </span>
  );
}
