import { mySeats } from "../api/identity";
import { armyStyle } from "../board/armies";
import { Emblem } from "../board/Emblem";
import { Clock } from "./Clock";
import { EndingActions } from "./Ending";
import type { Session } from "./session";
import { t } from "./text";
import { AttackControls, DefendControls } from "./turn/AttackControls";
import { EndControls } from "./turn/EndControls";
import { transferOf } from "./turn/marks";
import { ReinforceControls } from "./turn/ReinforceControls";
import { CapitalControls, SetupControls } from "./turn/SetupControls";
import { activity, instruction, waitingFor } from "./turn/status";
import { TransferControls } from "./turn/TransferControls";
import { WaitControls } from "./WaitControls";
import "./dock.css";

/** The status line and the controls of the step at hand, within a thumb's reach. */
export function Dock({ session }: { session: Session }) {
  const game = session.game.value;
  const picture = session.picture.value;
  const step = session.step.value;
  const me = step === "wait" ? undefined : session.me.value;
  const actor =
    me ??
    picture.seats[
      (picture.phase === "PHASE_FINISHED" ? (game.winners[0] ?? 0) : picture.turn_seat) - 1
    ];
  const beat = session.queue.beat.value;
  const { deadline, paused } = session.live;
  const lead =
    mySeats(game).length > 1 ? me?.name : t(step === "defend" ? "underAttack" : "yourTurn");
  return (
    <section
      class="dock"
      aria-label={t("dock")}
      data-step={step}
      style={actor && armyStyle(actor.color)}
    >
      <div class="status">
        {actor && <Emblem color={actor.color} size={26} />}
        {/* While the queue plays, the spoken moves say it all. */}
        <p role="status" aria-live={session.watching.value ? "off" : "polite"}>
          {me ? (
            <>
              <b>{lead}:</b> {instruction(game, session.draft.value)}
            </>
          ) : session.watching.value && beat ? (
            activity(picture.turn_seat === beat.before.turn_seat ? beat.before : picture)
          ) : (
            waitingFor(game)
          )}
        </p>
        {deadline && !paused && <Clock deadline={deadline} />}
      </div>
      <div class="controls">
        <Controls session={session} />
      </div>
    </section>
  );
}

function Controls({ session }: { session: Session }) {
  const [game, draft, step] = [session.game.value, session.draft.value, session.step.value];
  switch (step) {
    case "wait":
      return game.phase === "PHASE_FINISHED" ? (
        <EndingActions session={session} />
      ) : (
        <WaitControls session={session} />
      );
    case "claim":
    case "deploy":
      return <SetupControls session={session} />;
    case "capital":
      return <CapitalControls session={session} />;
    case "trade":
    case "reinforce":
      return <ReinforceControls session={session} />;
    case "defend":
      return <DefendControls key={game.version} session={session} />;
  }
  const transfer = transferOf(game, session.land.value, draft);
  if (transfer) return <TransferControls key={step} session={session} transfer={transfer} />;
  const { source, target } = draft;
  return source && target ? (
    <AttackControls key={`${source}>${target}`} session={session} source={source} target={target} />
  ) : (
    <EndControls session={session} />
  );
}
