/** What a finger means that is dragged from badge to badge. */
import type { Game } from "../../../api/types";
import type { Tracer } from "../../../board/camera/tracing";
import type { Land } from "../../../model/land";
import { chime } from "../../../platform/sound";
import type { GameSession } from "../session";
import { type Draft, EMPTY, sourcesOf, stepOf, targetsOf } from "./interaction";
import { along, nextSteps, pathOf, stepBack } from "./route";

/** The badges that a drag starts from. They are few, since any other drag moves the map. */
export function handlesOf(game: Game, draft: Draft): string[] {
  const step = stepOf(game);
  if (step === "fortify") return pathOf(draft).slice(0, 1);
  if (step !== "attack" || !game.legal) return [];
  return draft.source ? pathOf(draft).slice(-1) : sourcesOf(game.legal);
}

export function trace(game: Game, land: Land, draft: Draft, territory: string): Draft {
  const path = pathOf(draft);
  if (!draft.source) {
    return handlesOf(game, draft).includes(territory) ? { ...EMPTY, source: territory } : draft;
  }
  if (territory === path.at(-1)) return draft;
  if (territory === path.at(-2)) return stepBack(draft);
  if (stepOf(game) === "attack") {
    return nextSteps(land, draft).includes(territory) ? along(draft, [...path, territory]) : draft;
  }
  const reached = game.legal && targetsOf(game.legal, draft.source).includes(territory);
  return reached ? { ...draft, target: territory } : draft;
}

export function tracerOf(session: GameSession): Tracer {
  const handles = () => {
    const busy = session.sending.peek() || session.queue.playing.peek() || session.route.peek();
    const idle = !busy && session.step.peek() !== "wait";
    return idle ? handlesOf(session.game.peek(), session.draft.peek()) : [];
  };
  return {
    handles,
    over(territory) {
      session.tracing.value = true;
      if (handles().length === 0) return;
      const draft = session.draft.peek();
      const traced = trace(session.game.peek(), session.land.peek(), draft, territory);
      if (traced === draft) return;
      chime("tap");
      session.queue.beat.value = undefined;
      session.pick(traced);
    },
    end() {
      session.tracing.value = false;
    },
  };
}
