import { useEffect, useState } from "preact/hooks";
import type { Feed } from "../../api/feed/feed";
import { receipt } from "../../api/receipts";
import type { Move } from "../../api/types";
import { checkDice, type Verdict } from "./check";

const checks = new WeakMap<readonly Move[], Promise<Verdict>>();

/** Checks the dice once the game has ended and all its moves are here. Until then, undefined. */
export function useVerdict(feed: Feed): Verdict | undefined {
  const [verdict, setVerdict] = useState<Verdict>();
  const game = feed.game.value;
  const moves = feed.moves.value;
  const ready = game?.phase === "PHASE_FINISHED" && feed.complete.value;
  useEffect(() => {
    if (!game || !ready) return;
    const check = checks.get(moves) ?? checkDice(game, moves, receipt(game.id));
    checks.set(moves, check);
    void check.then(setVerdict);
  }, [ready, moves]);
  return ready ? verdict : undefined;
}
