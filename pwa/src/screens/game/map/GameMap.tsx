import { useComputed } from "@preact/signals";
import { drawingOf } from "../../../api/drawings/drawings";
import { isUnderFog, seatsSeenBy } from "../../../api/secrets";
import { Board } from "../../../board/Board";
import { stage } from "../../../board/staging";
import { describeTerritory } from "../../../features/narration/words";
import { wide } from "../../../platform/media";
import type { GameSession } from "../session";
import { type Marks, marksOf, routeMarks } from "../turn/marks";
import { tracerOf } from "../turn/tracing";

/** The map, with the beat on show or the player's choices drawn on it. */
export function GameMap({ session }: { session: GameSession }) {
  const picture = session.picture.value;
  const staged = useComputed(() => {
    const beat = session.queue.beat.value;
    return beat?.final ? stage(beat.move, beat.before) : undefined;
  }).value;
  const marks = useComputed((): Marks | undefined =>
    session.step.value === "wait"
      ? undefined
      : session.route.value
        ? routeMarks(session.land.value, session.route.value)
        : marksOf(session.game.value, session.land.value, session.draft.value),
  ).value;
  const cursor = session.cursor.value;
  const me = session.me.value;
  const goals = me && session.panel.value === "goal" ? session.game.value.progress : [];
  const hint = session.hint.value;
  const focus = cursor ? { territories: [cursor], insist: true } : (hint ?? marks ?? staged)?.focus;
  const drawing = drawingOf(session.board.id);
  if (!drawing) return null;
  const { phase, viewer_seat } = session.live;
  const telling = phase === "PHASE_CHOOSE_CAPITAL" || isUnderFog(session.live);
  return (
    <Board
      // Each seat gets a new camera, or the last one's would be left looking at its secrets.
      key={telling && session.feed.shared.value ? viewer_seat : 0}
      drawing={drawing}
      owners={picture.owners}
      troops={picture.troops}
      lastSeen={session.land.value.lastSeen}
      seats={seatsSeenBy(picture, me?.number ?? 0)}
      start={wide.value ? "world" : "fill"}
      {...(marks ??
        (session.watching.value || picture.phase !== "PHASE_FINISHED" ? staged : undefined))}
      effects={staged?.effects}
      overlay={hint?.overlay}
      focus={session.tracing.value ? undefined : focus}
      tracer={tracerOf(session)}
      covered={session.noteDepth.value}
      bare={!!cursor || "cover" in (session.handover.value ?? {})}
      marked={cursor ? [cursor] : goals.flatMap(({ missing }) => missing)}
      onTap={(territory) => session.tap(territory)}
      onHold={(id) =>
        (session.remark.value = { text: describeTerritory(picture, session.land.value, id) })
      }
    />
  );
}
