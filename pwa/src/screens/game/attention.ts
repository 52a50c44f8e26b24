/** How the game calls a player who is looking elsewhere: sound, the title, a screen kept awake. */
import { useComputed, useSignalEffect } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { serverNow, serverSilent } from "../../api/connection";
import { mySeats } from "../../api/identity";
import type { Beat } from "../../features/playback/beats";
import { modeName } from "../../i18n/names";
import { chime, type Tune } from "../../platform/sound";
import { useTitle } from "../../platform/title";
import { useWakeLock } from "../../platform/wakeLock";
import type { GameSession } from "./session";
import { t } from "./text";

/** In a game with a longer clock than this, nobody sits and waits for the next turn. */
const LIVE_TURN_SECONDS = 1800;
const WARNING_MS = 10_000;

export function useAttention(session: GameSession): void {
  const called = useComputed(() => {
    const game = session.game.value;
    const seat = mySeats(game).find(
      ({ number, away }) => !away && game.waiting_for.includes(number),
    );
    return !session.watching.value && !game.paused && seat !== undefined;
  }).value;
  const { phase, rules, round, turn_seat } = session.game.value;
  const finished = phase === "PHASE_FINISHED";
  const asked = mySeats(session.live).some((seat) => seat.asked_to_end && !seat.away);
  const calling = called ? t("yourTurn") : asked && !finished && t("vote.title");
  const resting = finished ? t("doing.finished") : modeName(rules?.mode ?? "MODE_CLASSIC");
  useTitle(calling ? `● ${calling}` : resting);

  // An attacker is called again after each defence, and the setup calls every other second.
  const occasion =
    called && (round > 0 || document.hidden)
      ? `${round}:${turn_seat}:${phase === "PHASE_DEFEND" ? session.game.value.version : ""}`
      : "";
  const chimed = useRef("");
  useEffect(() => {
    if (occasion && (occasion !== chimed.current || round === 0)) chime("turn");
    if (occasion) chimed.current = occasion;
  }, [occasion]);

  useSignalEffect(() => {
    const beat = session.queue.beat.value;
    const tune =
      beat &&
      tuneOf(
        beat,
        mySeats(session.game.peek()).map(({ number }) => number),
      );
    if (tune) chime(tune);
  });
  const { deadline } = session.game.value;
  useEffect(() => {
    const wait = called && deadline ? Date.parse(deadline) - serverNow() - WARNING_MS : 0;
    const timer = wait > 0 ? setTimeout(() => serverSilent() || chime("hurry"), wait) : undefined;
    return () => clearTimeout(timer);
  }, [called, deadline]);

  useWakeLock(!finished && (rules?.turn_seconds ?? 0) <= LIVE_TURN_SECONDS);
}

/** Battles between others are silent: a table of bots would never stop rattling. */
function tuneOf(
  { move, before, picture, rolls, moments, own, final }: Beat,
  mine: readonly number[],
): Tune | undefined {
  const events = final ? move.events : [];
  const end = events.find((event) => event.game_ended)?.game_ended;
  if (end) return end.winners.some((seat) => mine.includes(seat)) ? "victory" : "end";
  if (!own) {
    const lost = before.owners.some(
      (owner, index) => mine.includes(owner) && picture.owners[index] !== owner,
    );
    return lost ? "loss" : undefined;
  }
  if (moments.length > 0) return "triumph";
  if (events.some((event) => event.territory_conquered)) return "conquest";
  if (events.some((event) => event.card_drawn ?? event.cards_traded)) return "card";
  return rolls.length > 0 ? "dice" : undefined;
}
