import { serverNow } from "../../../api/connection";
import { mySeats } from "../../../api/identity";
import type { Command, Game, Sparse } from "../../../api/types";
import { Button } from "../../../design/Button";
import { GuardedButton } from "../../../design/GuardedButton";
import { useAttempt } from "../../../design/toast";
import { type May, useOffers } from "../../../features/offers/useOffers";
import { ago } from "../../../i18n/format";
import { opensLater } from "../../../model/offers";
import { inGame, mayComeBack } from "../../../model/seats";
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
  const remedy = remedyOf(session, useOffers(live));
  const { phase, round } = session.picture.value;
  const note = obstacleIn(live) ?? remedy?.note ?? session.spoken.value.at(-1)?.text;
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

/** What the player has to wait out. */
function obstacleIn(game: Game): string | undefined {
  const opens = game.offers.find(
    (offer) => offer.action === "TABLE_ACTION_RESUME" && opensLater(offer, serverNow()),
  )?.open_time;
  if (opens) return t("wait.resumeFrom", { when: ago(opens) });
  const barred = mySeats(game).some(
    (seat) => seat.away && inGame(seat) && !mayComeBack(game, seat),
  );
  return barred ? t("wait.standInFirst") : undefined;
}

/** The one thing that would get the game, or the player, going again. */
function remedyOf({ table: feed, live, me }: GameSession, may: May): Remedy | undefined {
  if (!feed) return undefined;
  const play = (command: Sparse<Command>, seat: number) => () => feed.play(command, seat);
  const mine = mySeats(live).filter(inGame);
  if (may("RESUME")) return { label: t("wait.resume"), act: () => feed.table({ resume: {} }) };
  const away = mine.find((seat) => mayComeBack(live, seat));
  if (away) {
    const note = live.deserted ? t("wait.deserted") : t("wait.away", { name: away.name });
    return { note, label: t("wait.comeBack"), act: play({ come_back: {} }, away.number) };
  }
  if (live.paused) return undefined;
  const staller = live.seats.find(({ number }) => may("VOTE_AWAY", number));
  const voter = mine.find((seat) => !seat.away);
  if (staller && voter && !mine.some(({ number }) => staller.away_votes.includes(number))) {
    const act = play({ vote_away: { seat: staller.number } }, voter.number);
    return { note: t("wait.stalled", { name: staller.name }), label: t("wait.voteAway"), act };
  }
  const settingUp = live.phase === "PHASE_CLAIM" || live.phase === "PHASE_DEPLOY";
  const seat = mine.find(({ number }) => number === me.value?.number);
  return settingUp && seat && !seat.auto_setup
    ? { label: t("setup.rest"), act: play({ auto_setup: {} }, seat.number) }
    : undefined;
}
