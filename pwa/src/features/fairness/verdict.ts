import { useEffect, useState } from "preact/hooks";
import type { Feed } from "../../api/feed/feed";
import { sightingsOf } from "../../api/feed/sightings";
import { receipt } from "../../api/receipts";
import type { Board, Game, Move } from "../../api/types";
import { checkDice, type Verdict } from "./check";

const checks = new WeakMap<readonly Move[], { game: Game; verdict: Promise<Verdict> }>();

function verdictOn(game: Game, board: Board, moves: readonly Move[]): Promise<Verdict> {
  const known = checks.get(moves);
  if (known?.game === game) return known.verdict;
  const kept = { receipt: receipt(game), seen: sightingsOf(game.id) };
  const verdict = checkDice({ game, board, moves, ...kept });
  checks.set(moves, { game, verdict });
  return verdict;
}

/** Checks the dice once the game has ended and its final log is here. Until then, undefined. */
export function useVerdict(feed: Feed): Verdict | undefined {
  const [verdict, setVerdict] = useState<Verdict>();
  const [game, board, moves] = [feed.game.value, feed.board.value, feed.moves.value];
  const ready = game?.phase === "PHASE_FINISHED" && feed.revealed.value;
  useEffect(() => {
    if (!ready || !board) return setVerdict(undefined);
    let current = true;
    void verdictOn(game, board, moves).then((found) => current && setVerdict(found));
    return () => {
      current = false;
    };
  }, [ready, game, board, moves]);
  return ready ? verdict : undefined;
}
