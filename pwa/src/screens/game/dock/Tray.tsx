import { Card } from "../../../features/cards/Card";
import { Battle } from "../../../features/dice/Battle";
import { cardName } from "../../../features/narration/words";
import type { Beat } from "../../../features/playback/beats";
import { Highlight, highlightMs } from "../../../features/playback/Highlight";
import { useLinger } from "../../../features/playback/useLinger";
import type { GameSession } from "../session";
import { t } from "../text";
import "./tray.css";

const OWN_MS = 1500;

/** The latest moment, battle or cards. It lies in the dock, and so never hides any of the map. */
export function Tray({ session }: { session: GameSession }) {
  const { board, queue } = session;
  const [step, me] = [session.step.value, session.me.value?.number];
  const beat = queue.beat.value;
  const fresh = useLinger(beat, beat?.own ? OWN_MS : undefined);
  const latest = queue.highlight.value;
  const highlight = useLinger(latest, highlightMs(latest));
  const battle = beat && queue.battle.value;
  const raging = useLinger(battle, battle?.own ? OWN_MS : undefined);
  // Once the player is asked for something, the others' doings give way to the question.
  const topical = ({ own, moments }: Beat) =>
    own || step === "wait" || moments.some(({ seat }) => seat === me);
  // An attacker keeps its last roll in sight for as long as it aims there.
  const aiming = session.draft.value.target === battle?.rolls[0]?.target;
  const content =
    highlight && topical(highlight) ? (
      <Highlight key={highlight.move.version} beat={highlight} board={board} />
    ) : battle && (aiming || (raging && topical(raging))) ? (
      <Battle key={battle.move.version} board={board} before={battle.before} rolls={battle.rolls} />
    ) : (
      fresh && topical(fresh) && cardsOf(session, fresh)
    );
  return content ? (
    <div class="tray" data-clock={!!session.live.deadline}>
      {content}
    </div>
  ) : null;
}

function cardsOf({ board, me }: GameSession, { move, own }: Beat) {
  const drawn = move.events.find((event) => event.card_drawn)?.card_drawn;
  if (drawn?.card && drawn.seat === me.value?.number) {
    return (
      <figure aria-label={t("cards.new")}>
        <Card id={drawn.card} board={board} small />
        {t("cards.new")}: <b>{cardName(drawn.card)}</b>
      </figure>
    );
  }
  const traded = move.events.find((event) => event.cards_traded)?.cards_traded;
  return (
    traded &&
    !own && (
      <figure>
        {traded.cards.map((id) => (
          <Card key={id} id={id} board={board} small />
        ))}
        <b>+{traded.troops}</b>
      </figure>
    )
  );
}
