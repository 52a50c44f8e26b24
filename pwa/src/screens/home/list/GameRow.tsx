import { useId } from "preact/hooks";
import { call } from "../../../api/call";
import { isHost, mySeats, player } from "../../../api/identity";
import type { GameSummary } from "../../../api/types";
import { Emblem } from "../../../board/armies/Emblem";
import { Button } from "../../../design/Button";
import { Icon } from "../../../design/Icon";
import { useAttempt } from "../../../design/toast";
import { otherBoardName } from "../../../features/boards/names";
import { isolated } from "../../../i18n/bidi";
import { ago } from "../../../i18n/format";
import { modeName } from "../../../i18n/names";
import { noteNames } from "../../../i18n/people";
import { inGame } from "../../../model/seats";
import { byTeam } from "../../../model/teams";
import { navigate } from "../../../platform/router";
import type { Group } from "./grouping";
import type { MyGames } from "./myGames";
import { statusLines } from "./status";
import { t } from "./text";
import { seatsTakenFrom } from "./waits";

interface Props {
  games: MyGames;
  game: GameSummary;
  group: Group | "hidden";
  /** The server's time. It changes every second, and the row's times with it. */
  now: number;
}

export function GameRow({ games, game, group, now }: Props) {
  const [busy, run] = useAttempt();
  const words = useId();
  const id = player.value?.id;
  noteNames(game.seats);
  const mine = mySeats(game);
  const seated = byTeam(game.seats).filter((seat) => /PLAYER|BOT/.test(seat.kind));
  const others = seated.filter((seat) => mine.length > 1 || !mine.includes(seat));
  const board = isolated(otherBoardName(game.board_id));
  const sides = [...new Set(game.seats.map(({ team }) => team))].filter(Boolean);
  const teams = sides.length > 1 && t("teams", { count: sides.length });
  const round = game.round > 0 && t("round", { round: game.round });
  const helped = game.seats.some((seat) => seat.helped) && t("helped");
  const toMove = game.waits.some(
    (wait) => wait.player_id === id && wait.reason === "WAIT_REASON_MOVE",
  );
  const when =
    toMove && game.deadline
      ? t("deadline", { when: ago(game.deadline) })
      : game.update_time && ago(game.update_time);
  const [status, ...more] = statusLines(game, id, now);
  const hidden = games.isHidden(game.id);
  const undoable = hidden && group !== "hidden";
  const hideable = games.canHide.value && (hidden || mayHide(game, group));
  const taken = seatsTakenFrom(game, id);
  const toggle = async () => {
    await games.toggle(game);
    if (group !== "hidden") return;
    // This row is gone, and the focus follows the game to its new one.
    setTimeout(() => document.querySelector<HTMLElement>(`a[href^="/g/${game.id}"]`)?.focus());
  };
  const takeBack = async () => {
    for (const { number } of taken) await call("ReclaimSeat", { game_id: game.id, seat: number });
    navigate(`/g/${game.id}`);
  };
  return (
    <li class="game-item" data-undoable={undoable}>
      <a class="game-row" href={game.imported ? `/g/${game.id}/replay` : `/g/${game.id}`}>
        <span class="game-row-emblems">
          {seated.map((seat) => (
            <Emblem key={seat.number} color={seat.color} size={18} />
          ))}
        </span>
        <span class="grow" id={words}>
          <strong>{undoable ? t("hidden") : status}</strong>
          {more.map((line) => (
            <em key={line}>{line}</em>
          ))}
          {others.length > 0 && <span>{others.map((seat) => isolated(seat.name)).join(", ")}</span>}
          <small class="soft">
            {[game.rated && t("rated"), helped, modeName(game.mode), teams, board, round, when]
              .filter(Boolean)
              .join(" · ")}
          </small>
        </span>
        {!hideable && <Icon name="chevron" size={18} />}
      </a>
      {/* One element for hiding and for undoing it, so that it keeps the focus. */}
      {hideable && (
        <Button
          kind="quiet"
          icon={hidden ? undefined : "close"}
          title={hidden ? undefined : t("hide")}
          aria-label={hidden ? undefined : t("hide")}
          aria-describedby={words}
          busy={busy}
          onClick={() => run(toggle)}
        >
          {hidden && t(undoable ? "undo" : "unhide")}
        </Button>
      )}
      {taken.length > 0 && !hidden && (
        <Button kind="primary" icon="key" aria-describedby={words} onClick={() => run(takeBack)}>
          {t("takeBack")}
        </Button>
      )}
    </li>
  );
}

/** Whether to offer it. The server refuses a game that still needs the player. */
function mayHide(game: GameSummary, group: Props["group"]): boolean {
  if (group === "due") return false;
  if (group === "watched") return game.imported;
  if (game.phase === "PHASE_LOBBY" && isHost(game)) return false;
  return game.phase === "PHASE_FINISHED" || !mySeats(game).some(inGame);
}
