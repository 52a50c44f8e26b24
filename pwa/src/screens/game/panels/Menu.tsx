import { drawingInView } from "../../../api/drawings/inView";
import { mySeats } from "../../../api/identity";
import type { Command, Seat, Sparse } from "../../../api/types";
import { Button } from "../../../design/Button";
import { confirm } from "../../../design/confirm";
import { Choice } from "../../../design/forms/Choice";
import { Switch } from "../../../design/forms/Switch";
import { useAttempt } from "../../../design/toast";
import { nameOf } from "../../../i18n/names";
import { inGame, mayComeBack } from "../../../model/seats";
import { amongStrangers } from "../../../model/strangers";
import { sound, vibration } from "../../../platform/preferences";
import { hintedGame, pace } from "../preferences";
import type { GameSession } from "../session";
import { othersAgree } from "../table/agreeing";
import { t } from "../text";
import { TableControls } from "./TableControls";
import { WhoIsLooking } from "./WhoIsLooking";

const ORDERS = ["DEFENSE_MOST_DICE", "DEFENSE_ONE_DIE", "DEFENSE_ASK"] as const;
const PACES = ["slow", "normal", "fast", "instant"] as const;

export function Menu({ session }: { session: GameSession }) {
  const { id, seats, phase } = session.live;
  const seat = phase === "PHASE_FINISHED" ? undefined : seats[(session.me.value?.number ?? 0) - 1];
  return (
    <div class="stack">
      <WhoIsLooking session={session} />
      {seat && inGame(seat) && <SeatOrders session={session} seat={seat} />}
      <Choice
        label={t("menu.pace")}
        value={pace.value}
        options={PACES.map((value) => ({ value, label: t(`menu.pace.${value}`) }))}
        onChange={(value) => (pace.value = value)}
      />
      <Switch label={t("menu.sound")} checked={sound.value} onChange={(on) => (sound.value = on)} />
      {"vibrate" in navigator && (
        <Switch
          label={t("menu.vibration")}
          checked={vibration.value}
          onChange={(on) => (vibration.value = on)}
        />
      )}
      {seat && (
        <Switch
          label={t("menu.hints")}
          checked={hintedGame.value === id}
          onChange={(on) => (hintedGame.value = on ? id : "")}
        />
      )}
      <div class="actions">
        <Button icon="skip-back" href={`/g/${id}/replay`}>
          {t("menu.replay")}
        </Button>
        <Button icon="tv" href={`/g/${id}/table`}>
          {t("menu.table")}
        </Button>
        <Button icon="book" href={`/learn?from=${id}`}>
          {t("menu.rules")}
        </Button>
        <Button icon="settings" href={`/settings?from=${id}`}>
          {t("menu.settings")}
        </Button>
      </div>
      {session.table && <TableControls feed={session.table} />}
      <Credit />
      <p class="hint keys">{t("menu.keys")}</p>
    </div>
  );
}

function Credit() {
  const drawing = drawingInView.value;
  if (!drawing) return null;
  return (
    <p class="hint">
      {t("menu.board", { name: nameOf(drawing) })} {drawing.credit}
    </p>
  );
}

function SeatOrders({ session, seat }: { session: GameSession; seat: Seat }) {
  const [busy, run] = useAttempt();
  const play = (command: Sparse<Command>, by = seat) =>
    run(() => session.feed.play(command, by.number));
  const leaveWith = async (command: Sparse<Command>, by = seat) => {
    if (await play(command, by)) session.panel.value = undefined;
  };
  const resign = async () => {
    const question = {
      title: t("menu.resign.ask"),
      text: t("menu.resign.text"),
      action: t("menu.resign"),
      danger: true,
    };
    if (await confirm(question)) await leaveWith({ resign: {} });
  };
  const proposal = t(session.live.yet_to_agree.length ? "vote.join" : "vote.propose");
  // On a shared phone, any of its seats may have given the vote.
  const voter = mySeats(session.live).find(({ wants_end }) => wants_end);
  const voteEnd = async () => {
    const text = t(amongStrangers(session.live) ? "vote.text.strangers" : "vote.text");
    const question = { title: t("vote.title"), text, action: proposal };
    if (voter) await leaveWith({ vote_end: { withdraw: true } }, voter);
    else if ((await confirm(question)) && (await othersAgree(session.live, seat)))
      await leaveWith({ vote_end: {} });
  };
  return (
    <>
      <Choice
        label={t("menu.defense")}
        value={seat.defense}
        options={ORDERS.map((value) => ({ value, label: t(`menu.${value}`) }))}
        onChange={(defense) => play({ set_defense: { defense } })}
      />
      <div class="actions">
        <Button
          icon="bot"
          disabled={seat.away && !mayComeBack(session.live, seat)}
          busy={busy}
          onClick={() => leaveWith(seat.away ? { come_back: {} } : { step_away: {} })}
        >
          {t(seat.away ? "wait.comeBack" : "menu.stepAway")}
        </Button>
        <Button icon="flag" busy={busy} onClick={resign}>
          {t("menu.resign")}
        </Button>
        {session.live.round > 0 && session.live.last_round !== session.live.round && (
          <Button icon="clock" busy={busy} onClick={voteEnd}>
            {voter ? t("vote.withdraw") : proposal}
          </Button>
        )}
      </div>
    </>
  );
}
