import { player } from "../../../api/identity";
import { lazyScreen } from "../../../design/lazy";
import { missionText, modeGoal, modeName } from "../../../i18n/names";
import { hasNews } from "../../../model/recap";
import { Company } from "../panels/Company";
import { RecapText, useRecap } from "../panels/RecapText";
import { hintedGame } from "../preferences";
import type { GameSession } from "../session";
import { t } from "../text";
import { hintFor } from "./hints";
import { Note } from "./Note";

const tableNotes = lazyScreen(async () => (await import("../table/TableNotes")).TableNotes);

const hintNote = lazyScreen(async () => (await import("../hint/HintNote")).HintNote);

/** At most one note is shown, above the map or beside it: the first of these that has something to say. */
export function Notes({ session }: { session: GameSession }) {
  const HintNote = session.hint.value && hintNote().Screen;
  if (HintNote) return <HintNote session={session} />;
  const TableNotes = mayHaveTableNote(session) && tableNotes().Screen;
  const usual = <PlayNotes session={session} />;
  return TableNotes ? <TableNotes session={session}>{usual}</TableNotes> : usual;
}

/** Most games never have one, and do not fetch their code. */
function mayHaveTableNote({ live, table }: GameSession): boolean {
  const id = player.value?.id ?? "";
  return (
    !!table &&
    live.phase !== "PHASE_FINISHED" &&
    (live.seats.some(
      (seat) => seat.wants_end || seat.away_votes.length || seat.former_player_ids.includes(id),
    ) ||
      table.moves.value.some((move) => move.table_command))
  );
}

function PlayNotes({ session }: { session: GameSession }) {
  const closedHints = session.closedNotes;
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
  const { mode, fog, team_size, win_percent } = game.rules ?? {};
  const briefed = session.briefed.value.includes(me.number) || game.round > 1;
  if (!briefed && (mode !== "MODE_CLASSIC" || fog || team_size || win_percent)) {
    return (
      <Note
        session={session}
        title={me.mission ? t("goal.mission") : modeName(game.rules?.mode ?? "MODE_CLASSIC")}
        onClose={dismiss}
      >
        <p>
          {me.mission ? missionText(me.mission, game.seats) : modeGoal(game.rules)}{" "}
          <Company game={game} me={me} />
        </p>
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
  return null;
}
