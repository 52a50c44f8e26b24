import { isHost, mySeats } from "../api/identity";
import type { Command, Sparse } from "../api/types";
import { Button } from "../design/Button";
import { useAttempt } from "../design/toast";
import { inGame } from "./handover";
import type { Session } from "./session";
import { t } from "./text";
import { Deliberate } from "./turn/Deliberate";
import { useNow } from "./useNow";
import { describeMove } from "./words";

/** Shown while the viewer has no move: what was just played, and whatever can be done meanwhile. */
export function WaitControls({ session }: { session: Session }) {
  const { queue, feed, live } = session;
  const [busy, run] = useAttempt();
  const now = useNow(live.stall_time !== undefined);
  const play = (command: Sparse<Command>, seat?: number) => run(() => feed.play(command, seat));

  const mine = mySeats(live);
  const playing = mine.filter(inGame);
  const away = playing.find((seat) => seat.away);
  const stalled = live.stall_time !== undefined && Date.parse(live.stall_time) <= now;
  const staller = live.seats.find(
    (seat) => live.waiting_for.includes(seat.number) && !mine.includes(seat),
  );
  const voter = playing.find((seat) => !seat.away && !staller?.away_votes.includes(seat.number));
  const watching = session.watching.value;

  const beat = queue.beat.value;
  const caption = beat?.final ? describeMove(beat.move, beat.before)[0] : undefined;
  const role =
    mine.length === 0 ? t("wait.spectator") : playing.length === 0 ? t("wait.out") : undefined;
  const standing = away
    ? t("wait.away", { name: away.name })
    : stalled && staller
      ? t("wait.stalled", { name: staller.name })
      : role;
  return (
    <>
      <p class="controls-note">
        <span>
          {watching
            ? (caption ?? session.spoken.value.at(-1)?.text)
            : (standing ?? session.spoken.value.at(-1)?.text)}
        </span>
      </p>
      <div class="controls-row">
        {live.paused && isHost(live) ? (
          <Button
            kind="primary"
            class="grow"
            icon="play"
            busy={busy}
            onClick={() => run(() => feed.table({ resume: {} }))}
          >
            {t("wait.resume")}
          </Button>
        ) : away ? (
          <Button
            kind="primary"
            class="grow"
            icon="person"
            busy={busy}
            onClick={() => play({ come_back: {} }, away.number)}
          >
            {t("wait.comeBack")}
          </Button>
        ) : live.round === 0 &&
          live.phase !== "PHASE_CHOOSE_CAPITAL" &&
          session.me.value?.auto_setup === false ? (
          <Deliberate class="grow" icon="fast" busy={busy} onPress={() => play({ auto_setup: {} })}>
            {t("setup.rest")}
          </Deliberate>
        ) : watching ? (
          <>
            <Button
              class="grow"
              icon="fast"
              aria-pressed={queue.hurried.value}
              onClick={() => queue.hurry()}
            >
              {t("wait.hurry")}
            </Button>
            <Button
              class="grow"
              icon="skip-forward"
              aria-keyshortcuts="S"
              onClick={() => queue.skip()}
            >
              {t("wait.skip")}
            </Button>
          </>
        ) : stalled && staller && voter ? (
          <Button
            class="grow"
            icon="bot"
            busy={busy}
            onClick={() => play({ vote_away: { seat: staller.number } }, voter.number)}
          >
            {t("wait.voteAway")}
          </Button>
        ) : (
          <Button class="grow" kind="quiet" icon="skip-back" href={`/g/${live.id}/replay`}>
            {t("menu.replay")}
          </Button>
        )}
      </div>
    </>
  );
}
