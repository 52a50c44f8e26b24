import { call } from "../../api/call";
import { drawingOf } from "../../api/drawings/drawings";
import type { Board as BoardData, Game, TurnReview } from "../../api/types";
import { Board } from "../../board/Board";
import { useAnswer } from "../answers/useAnswer";
import { sketchOf } from "./Sketch";
import { type Stroke, territoriesOf } from "./strokes";

/** The game as the seat saw it when the turn began. The last one stays until the next has come. */
export function useStart(game_id: string, sight_seat: number, { start_version }: TurnReview) {
  const request = { game_id, sight_seat, version: start_version };
  return useAnswer<Game>(
    JSON.stringify(request),
    async (signal) => (await call("GetGame", request, { signal, retries: Infinity })).game,
    { linger: true },
  );
}

interface Props {
  board: BoardData;
  start: Game;
  turn: TurnReview;
  strokes: readonly Stroke[];
  picked?: Stroke;
  still?: boolean;
}

/** The board at a turn's start with plans on it, zoomed to where they happen. */
export function TurnMap({ board, start, turn, strokes, picked, still }: Props) {
  const drawing = drawingOf(board.id);
  if (!drawing) return null;
  const current = start.version === turn.start_version;
  const marked = turn.reasons.map(({ territory }) => territory).filter(Boolean);
  const territories = picked?.path ?? [...marked, ...territoriesOf(strokes)];
  return (
    <Board
      drawing={drawing}
      owners={start.owners}
      troops={start.troops}
      seats={start.seats}
      still={still}
      marked={current ? marked : []}
      overlay={current ? sketchOf(strokes, picked) : undefined}
      focus={{ territories, enclose: true }}
    />
  );
}
