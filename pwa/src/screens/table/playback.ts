import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { Feed } from "../../api/feed/feed";
import type { Board, Game } from "../../api/types";
import { describeMove } from "../../features/narration/moves";
import { type Beat, beatsOf } from "../../features/playback/beats";
import { isPressed } from "../../features/playback/pressed";
import { Queue } from "../../features/playback/queue";
import type { Picture } from "../../model/picture";

/** The moves at a pace that a room can follow, and the last one that could be put in words. */
export function usePlayback(feed: Feed, game: Game, board: Board) {
  const [told, setTold] = useState<Beat>();
  const queue = useMemo(
    () =>
      new Queue({
        onBeat: (beat) => describeMove(beat.move, beat.before).length > 0 && setTold(beat),
        speed: () => 1,
        pressed: () => isPressed(feed.game.peek() ?? game),
      }),
    [feed],
  );
  useLayoutEffect(() => {
    let before: Picture = feed.game.peek() ?? game;
    const unsubscribe = feed.onMoves((moves) => {
      const beats = moves.flatMap((move) => {
        const own = beatsOf(board, move, before, false);
        before = own.at(-1)?.picture ?? before;
        return own;
      });
      queue.add(beats);
    });
    return () => {
      unsubscribe();
      queue.stop();
    };
  }, [queue]);
  const playing = queue.playing.value ? queue.beat.value : undefined;
  const [highlight, battle] = [queue.highlight.value, queue.battle.value];
  return { picture: playing?.picture ?? game, caughtUp: !playing, told, highlight, battle };
}
