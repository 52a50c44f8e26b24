import { isHost, mySeats } from "../../../api/identity";
import type { Command, Game, Sparse } from "../../../api/types";
import { useNow } from "../../../api/useNow";
import { Button } from "../../../design/Button";
import { GuardedButton } from "../../../design/GuardedButton";
import { useAttempt } from "../../../design/toast";
import { isDeserted } from "../../../model/handover";
import { inGame } from "../../../model/seats";
import type { GameSession } from "../session";
import { t } from "../text";
import { Steps } from "./Steps";

interface Remedy {
  /** Said in place of the last move. */
  note?: string;
  label: string;
  act(): Promise<unknown>;
}

/** Shown while the viewer has no move: what was just played, and whatever can be done meanwhile. */
export function WaitControls({ session }: { session: GameSession }) {
  const { queue, live } = session;
  const [busy, run] = useAttempt();
  const now = useNow(live.stall_time !== undefined);
  const remedy = remedyOf(session, now);
  const { phase, round } = session.picture.value;
  const note = remedy?.note ?? session.spoken.value.at(-1)?.text;
  return (
    <>
      <p class="controls-note">
        <span>{note}</span>
      </p>
      <div class="controls-row">
        {remedy ? (
          <GuardedButton
            key={remedy.label}
            class="grow"
            busy={busy}
            onPress={() => run(remedy.act)}
          >
            {remedy.label}
          </GuardedButton>
        ) : session.watching.value ? (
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
        ) : (
          round > 0 && <Steps phase={phase} />
        )}
      </div>
    </>
  );
}

/** The one thing that would get the game, or the player, going again. */
function remedyOf({ feed, live, me }: GameSession, now: number): Remedy | undefined {
  const play = (command: Sparse<Command>, seat: number) => () => feed.play(command, seat);
  const mine = mySeats(live).filter(inGame);
  if (live.paused) {
    const hosts = live.seats.filter(({ player_id }) => player_id === live.host_player_id);
    const hostGone = hosts.length > 0 && hosts.every((seat) => seat.away || !inGame(seat));
    return isHost(live) || (hostGone && mine.some((seat) => !seat.away))
      ? { label: t("wait.resume"), act: () => feed.table({ resume: {} }) }
      : undefined;
  }
  const away = mine.find((seat) => seat.away);
  if (away) {
    const note = isDeserted(live) ? t("wait.deserted") : t("wait.away", { name: away.name });
    return { note, label: t("wait.comeBack"), act: play({ come_back: {} }, away.number) };
  }
  const staller = stallerOf(live, now);
  const voter = mine.find(({ number }) => !staller?.away_votes.includes(number));
  if (staller && voter && !mine.includes(staller)) {
    const act = play({ vote_away: { seat: staller.number } }, voter.number);
    return { note: t("wait.stalled", { name: staller.name }), label: t("wait.voteAway"), act };
  }
  const settingUp = live.phase === "PHASE_CLAIM" || live.phase === "PHASE_DEPLOY";
  const seat = mine.find(({ number }) => number === me.value?.number);
  return settingUp && seat && !seat.auto_setup
    ? { label: t("setup.rest"), act: play({ auto_setup: {} }, seat.number) }
    : undefined;
}

function stallerOf({ stall_time, seats, waiting_for }: Game, now: number) {
  const stalled = stall_time !== undefined && Date.parse(stall_time) <= now;
  return stalled ? seats.find(({ number }) => waiting_for.includes(number)) : undefined;
}
