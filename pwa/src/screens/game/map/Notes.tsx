import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { mySeats } from "../../../api/identity";
import { Button, IconButton } from "../../../design/Button";
import { useAttempt } from "../../../design/toast";
import { describeRound } from "../../../features/narration/words";
import { list } from "../../../i18n/format";
import { missionText, modeGoal, modeName } from "../../../i18n/names";
import { hasNews } from "../../../model/recap";
import { inGame } from "../../../model/seats";
import { RecapText, useRecap } from "../panels/RecapText";
import { hintedGame } from "../preferences";
import type { GameSession } from "../session";
import { t } from "../text";
import { hintFor } from "./hints";

/** At most one note lies over the head of the map: the first of these that has something to say. */
export function Notes({ session }: { session: GameSession }) {
  const [busy, run] = useAttempt();
  const declined = useSignal("");
  const closedHints = useSignal<readonly string[]>([]);
  const game = session.game.value;
  const me = session.me.value;
  const arriving = session.missed.value && !session.watching.value;
  const recap = useRecap(session, arriving && ["reinforce", "trade"].includes(session.step.value));
  const dismiss = () => session.dismissNote();
  if (game.phase === "PHASE_FINISHED" || !me) return null;

  if (hintedGame.value === game.id) {
    const hint = hintFor(session.step.value, game, session.draft.value);
    if (hint && !closedHints.value.includes(hint)) {
      return (
        <Note
          session={session}
          title={t("hint.title")}
          onClose={() => (closedHints.value = [...closedHints.value, hint])}
        >
          <p aria-live="polite">{t(hint)}</p>
        </Note>
      );
    }
  }
  const proposers = list(game.seats.filter((seat) => seat.wants_end).map(({ name }) => name));
  const undecided = mySeats(game).find((seat) => inGame(seat) && !seat.wants_end);
  if (proposers && undecided && declined.value !== proposers && game.last_round !== game.round) {
    return (
      <Note session={session} title={t("vote.title")} onClose={() => (declined.value = proposers)}>
        <p>{t("vote.for", { names: proposers })}</p>
        <Button
          busy={busy}
          onClick={() => run(() => session.feed.play({ vote_end: {} }, undecided.number))}
        >
          {mySeats(game).length > 1 ? t("vote.agreeAs", { name: undecided.name }) : t("vote.agree")}
        </Button>
      </Note>
    );
  }
  const briefed = session.briefed.value.includes(me.number) || game.round > 1;
  if (!briefed && game.rules?.mode !== "MODE_CLASSIC") {
    return (
      <Note
        session={session}
        title={me.mission ? t("goal.mission") : modeName(game.rules?.mode ?? "MODE_CLASSIC")}
        onClose={dismiss}
      >
        <p>{me.mission ? missionText(me.mission, game.seats) : modeGoal(game.rules)}</p>
      </Note>
    );
  }
  if (recap && hasNews(recap)) {
    return (
      <Note
        session={session}
        title={t(game.round > 1 ? "recap.title" : "recap.first")}
        onClose={dismiss}
      >
        <RecapText session={session} recap={recap} />
      </Note>
    );
  }
  const last = game.last_round || game.rules?.round_limit;
  if (!game.round || !last) return null;
  return (
    <p class="ribbon" data-last={last === game.round}>
      {last === game.round ? t("round.last") : describeRound(game.round, last)}
    </p>
  );
}

interface NoteProps {
  session: GameSession;
  title: string;
  onClose(): void;
  children: ComponentChildren;
}

function Note({ session, title, onClose, children }: NoteProps) {
  const note = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const element = note.current;
    if (!element) return;
    const observer = new ResizeObserver(() => {
      session.noteDepth.value = element.offsetTop + element.offsetHeight;
    });
    observer.observe(element);
    return () => {
      observer.disconnect();
      session.noteDepth.value = 0;
    };
  }, [session]);
  return (
    <section ref={note} class="map-note" aria-label={title}>
      <IconButton icon="close" label={t("dismiss")} onClick={onClose} />
      <h2>{title}</h2>
      {children}
    </section>
  );
}
