import { mySeats } from "../../../api/identity";
import { armyStyle } from "../../../board/armies/armies";
import { Emblem } from "../../../board/armies/Emblem";
import { lazyScreen } from "../../../design/lazy";
import { Clock } from "../../../features/clock/Clock";
import { territoryName } from "../../../i18n/names";
import { inGame } from "../../../model/seats";
import { EndingActions } from "../deferred";
import type { GameSession } from "../session";
import { t } from "../text";
import { transferOf } from "../turn/interaction";
import { useLastMoment } from "../turn/lastMoment";
import { activity, callToAct, instruction, waitingFor } from "../turn/status";
import { AttackControls } from "./AttackControls";
import { DefendControls } from "./DefendControls";
import { EndAttackControls, EndTurnControls } from "./EndControls";
import { describeSending, OnItsWay, useLateMove } from "./OnItsWay";
import { ReinforceControls } from "./ReinforceControls";
import { CapitalControls, SetupControls } from "./SetupControls";
import { TransferControls } from "./TransferControls";
import { Tray } from "./Tray";
import { WaitControls } from "./WaitControls";
import "./dock.css";

const routeControls = lazyScreen(
  async () => (await import("../route/RouteControls")).RouteControls,
);

/** The status line and the controls of the step at hand, within a thumb's reach. */
export function Dock({ session }: { session: GameSession }) {
  useLastMoment(session);
  const game = session.game.value;
  const step = session.step.value;
  const me = step === "wait" ? undefined : session.me.value;
  const { seats, turn_seat } = session.moment.value;
  const actor = me ?? seats[(game.winners[0] ?? turn_seat) - 1];
  const { deadline, paused } = session.live;
  const land = session.land.value;
  const lead = mySeats(game).length > 1 ? me?.name : callToAct(game, land);
  const goal = session.route.value?.at(-1);
  const late = useLateMove(session);
  return (
    <section
      class="dock"
      aria-label={t("dock")}
      data-step={step}
      style={actor && armyStyle(actor.color)}
    >
      {game.phase !== "PHASE_FINISHED" && !late && <Tray session={session} />}
      <div class="status">
        {actor && <Emblem color={actor.color} size={26} />}
        {/* While the queue plays, the spoken moves say it all. */}
        <p role="status" aria-live={session.watching.value ? "off" : "polite"}>
          {late ? (
            <>
              <b>{t("sending")}:</b> {describeSending(late)}
            </>
          ) : me ? (
            <>
              <b>{lead}:</b>{" "}
              {goal
                ? t("do.route.running", { target: territoryName(goal) })
                : instruction(game, land, session.draft.value)}
            </>
          ) : (
            situation(session)
          )}
        </p>
        {deadline && !paused && <Clock deadline={deadline} />}
      </div>
      <div class="controls">
        {/* A route keeps its Stop. */}
        {late && !goal ? <OnItsWay /> : <Controls session={session} />}
      </div>
    </section>
  );
}

/** The status line when the viewer has nothing to do. */
function situation(session: GameSession): string {
  const game = session.game.value;
  const handover = session.handover.value;
  const doing = session.watching.value ? activity(session.moment.value) : waitingFor(game);
  const mine = mySeats(game);
  if (game.phase === "PHASE_FINISHED") return doing;
  if (mine.length === 0) return `${t("wait.spectator")} · ${doing}`;
  if (!mine.some(inGame)) return `${t("wait.out")} · ${doing}`;
  const covered = handover && "cover" in handover && !session.watching.value;
  return covered ? t("cover.pass", { name: handover.cover.name }) : doing;
}

function Controls({ session }: { session: GameSession }) {
  const [game, draft, step] = [session.game.value, session.draft.value, session.step.value];
  // Fetched as the attack begins, so that it is there by the second target.
  const Route = step === "attack" || session.route.value ? routeControls().Screen : undefined;
  if (Route && step !== "wait" && (session.route.value || draft.onward))
    return <Route session={session} />;
  switch (step) {
    case "wait":
      return game.phase === "PHASE_FINISHED" && session.table ? (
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
  if (step === "fortify") return <EndTurnControls session={session} />;
  return draft.target ? (
    <AttackControls session={session} />
  ) : (
    <EndAttackControls session={session} />
  );
}
