import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { mySeats } from "../../../api/identity";
import type { Seat } from "../../../api/types";
import { useNow } from "../../../api/useNow";
import { Button } from "../../../design/Button";
import { useAttempt } from "../../../design/toast";
import { TakenSeat, takenSeats, takenTitle } from "../../../features/invitation/TakenSeat";
import { ruleName } from "../../../features/rules/names";
import { RuleChanges, ruleChanges } from "../../../features/rules/RuleChanges";
import { ago, list } from "../../../i18n/format";
import { Note } from "../map/Note";
import type { GameSession } from "../session";
import { t as gameText } from "../text";
import { othersAgree } from "./agreeing";
import { awayVote, endVote } from "./questions";
import { t } from "./text";

interface TableNote {
  /** A dismissed note comes back when this changes. */
  key: string;
  title: string;
  body: ComponentChildren;
}

const names = (seats: readonly Seat[]) => ({ names: list(seats.map(({ name }) => name)) });

/** What the table has to tell or to ask, or else `children`. */
export function TableNotes(props: { session: GameSession; children: ComponentChildren }) {
  const { session } = props;
  const dismissed = session.closedNotes;
  const note = [takenNote, rulesNote, awayNote, endNote]
    .map((noteOf) => noteOf(session))
    .find((note) => note && !dismissed.value.includes(note.key));
  // A vote that is given and taken back again and again is announced once in a round.
  const announced = useRef(new Set<string>());
  const news = `${session.live.round} ${note?.title}`;
  useEffect(() => () => void announced.current.add(news), [news, note?.key]);
  if (!note) return <>{props.children}</>;
  const dismiss = () => (dismissed.value = [...dismissed.value, note.key]);
  return (
    <Note key={note.key} session={session} title={note.title} onClose={dismiss}>
      {/* Said once. The body may count down, and would be read out at every tick. */}
      {!announced.current.has(news) && (
        <span class="visually-hidden" role="alert">
          {note.title}
        </span>
      )}
      {note.body}
    </Note>
  );
}

function takenNote({ table, live }: GameSession): TableNote | undefined {
  if (!table || !takenSeats(live).length) return undefined;
  return { key: "taken", title: takenTitle(), body: <TakenSeat feed={table} game={live} /> };
}

function rulesNote({ table, live }: GameSession): TableNote | undefined {
  const changes = table ? ruleChanges(table) : [];
  if (!changes.length) return undefined;
  const body = <RuleChanges changes={changes} />;
  return { key: JSON.stringify(live.rules), title: ruleName("changed"), body };
}

function awayNote({ live }: GameSession): TableNote | undefined {
  const vote = awayVote(live, mySeats(live));
  if (!vote) return undefined;
  const { target, voters, own } = vote;
  return {
    key: `away ${live.round} ${target.number} ${target.away_votes}`,
    title: own ? t("away.you") : t("away", { name: target.name }),
    body: (
      <p>
        {t(own ? "away.for.you" : "away.for", names(voters))}{" "}
        {live.vote_time && <Carrying time={live.vote_time} name={own ? "" : target.name} />}
      </p>
    ),
  };
}

function Carrying({ time, name }: { time: string; name: string }) {
  useNow(true);
  return <>{t(name ? "away.time" : "away.time.you", { name, when: ago(time) })}</>;
}

function endNote(session: GameSession): TableNote | undefined {
  const vote = endVote(session.live, mySeats(session.live));
  if (!vote) return undefined;
  const { agreed, missing, asked } = vote;
  // A vote that has been turned down may stand for many rounds, and must not hide the other notes.
  if (!missing.some((seat) => seat.asked_to_end) && session.step.value !== "wait") return undefined;
  return {
    key: `end ${agreed.map(({ number }) => number)} ${asked ? session.live.round : ""}`,
    title: gameText("vote.title"),
    body: (
      <>
        <p>{t("vote.for", names(agreed))}</p>
        <p>
          <b>{t("vote.yet", names(missing))}</b> {asked && t("vote.no")}
        </p>
        {asked && <Agree session={session} seat={asked} />}
      </>
    ),
  };
}

function Agree({ session, seat }: { session: GameSession; seat: Seat }) {
  const [busy, run] = useAttempt();
  const agree = async () => {
    if (await othersAgree(session.live, seat))
      await session.feed.play({ vote_end: {} }, seat.number);
  };
  const shared = session.feed.shared.value;
  return (
    <Button busy={busy} onClick={() => run(agree)}>
      {shared ? gameText("vote.agreeAs", { name: seat.name }) : t("vote.agree")}
    </Button>
  );
}
