import { useEffect, useState } from "preact/hooks";
import { drawingOf } from "../../api/drawings/drawings";
import type { Feed } from "../../api/feed/feed";
import { formatCode, gameLink, publicUrl } from "../../api/server";
import type { Board as BoardData, Game } from "../../api/types";
import { armyStyle } from "../../board/armies/armies";
import { Emblem } from "../../board/armies/Emblem";
import { Race } from "../../board/armies/Race";
import { Board } from "../../board/Board";
import { FogNotice } from "../../board/FogNotice";
import { stage } from "../../board/staging";
import { IconButton } from "../../design/Button";
import { QrCode } from "../../design/QrCode";
import { Clock, ClockNote } from "../../features/clock/Clock";
import { Battle } from "../../features/dice/Battle";
import { describeOutcome } from "../../features/ending/outcome";
import { Standings } from "../../features/ending/Standings";
import { describeEndVote } from "../../features/narration/endVote";
import { describeMove } from "../../features/narration/moves";
import { describeRound } from "../../features/narration/words";
import { Highlight, highlightMs } from "../../features/playback/Highlight";
import { useLinger } from "../../features/playback/useLinger";
import { modeName } from "../../i18n/names";
import { seesNothing } from "../../model/fog";
import { shareToWin } from "../../model/share";
import { sound } from "../../platform/preferences";
import { useTitle } from "../../platform/title";
import { useWakeLock } from "../../platform/wakeLock";
import { headline } from "./headline";
import { usePlayback } from "./playback";
import { Roster } from "./Roster";
import { useRematch } from "./rematch";
import { announce } from "./speech";
import { t } from "./text";
import "./table.css";

function Invitation({ game }: { game: Game }) {
  const label = t(game.seats.some(({ kind }) => kind === "SEAT_KIND_OPEN") ? "join" : "watch");
  return (
    <div class="table-invitation">
      <QrCode text={gameLink(game.id)} label={label} />
      <p>
        <b>{label}</b>
        <span class="soft">{publicUrl().replace(/^\w+:\/\//, "")}</span>
        <span class="code">{formatCode(game.id)}</span>
      </p>
    </div>
  );
}

function Table({ feed, game, board }: { feed: Feed; game: Game; board: BoardData }) {
  const { picture, caughtUp, told, battle, ...playback } = usePlayback(feed, game, board);
  const highlight = useLinger(playback.highlight, highlightMs(playback.highlight));
  const finished = picture.phase === "PHASE_FINISHED";
  const numbers = finished ? game.winners : caughtUp ? game.waiting_for : [picture.turn_seat];
  const called = numbers.flatMap((number) => picture.seats[number - 1] ?? []);
  const words = headline(game, picture, called);
  const [first] = called;
  useTitle(words);
  // Also after the end, since a rematch may follow.
  useWakeLock(true);
  useRematch(game, finished);

  // Once for each turn or question, and not for every troop of the setup.
  const isPerson = called.some(({ kind, away }) => kind === "SEAT_KIND_PLAYER" && !away);
  const due = caughtUp && (finished || (isPerson && game.round > 0 && !game.paused));
  const occasion = `${game.round} ${words}`;
  const [announced, setAnnounced] = useState(occasion);
  useEffect(() => {
    if (!due || occasion === announced) return;
    setAnnounced(occasion);
    announce(words);
  }, [due, occasion]);

  const { owners, troops, seats, round } = picture;
  const drawing = drawingOf(board.id);
  const last = game.last_round || (game.rules?.round_limit ?? 0);
  const vote = describeEndVote(game);
  const share = finished || round === 0 ? 0 : shareToWin(game);
  const log = feed.moves.value;
  const mode = modeName(game.rules?.mode ?? "MODE_CLASSIC");
  return (
    <main class="table" data-lobby={picture.phase === "PHASE_LOBBY" || undefined}>
      <div class="table-call" style={first && armyStyle(first.color)} aria-live="polite">
        {first && <Emblem color={first.color} />}
        <h1 class="grow">{words}</h1>
        {!finished && round > 0 && round === last && <b class="table-last">{t("lastRound")}</b>}
        <div class="table-notices">
          {share > 0 && <Race picture={picture} need={share} />}
          {vote && <p>{vote}</p>}
          <ClockNote game={game} />
        </div>
        {caughtUp && game.deadline && !game.paused && <Clock deadline={game.deadline} />}
      </div>
      <div class="table-map">
        {drawing && (
          <Board
            drawing={drawing}
            still
            start="world"
            {...{ owners, troops, seats }}
            {...(told && !finished && stage(told.move, told.before))}
          />
        )}
        {seesNothing(picture) && <FogNotice to="spectator" />}
        {finished && round > 0 && (
          <div class="table-ending" style={first && armyStyle(first.color)}>
            <p>{describeOutcome(board, game, log)}</p>
            <Standings board={board} game={game} log={log} />
          </div>
        )}
      </div>
      <div class="table-news">
        {highlight ? (
          <Highlight key={highlight.move.version} beat={highlight} board={board} />
        ) : (
          <p class="grow">{told && describeMove(told.move, told.before).join(" ")}</p>
        )}
        {battle && (
          <Battle
            key={battle.move.version}
            board={board}
            before={battle.before}
            rolls={battle.rolls}
          />
        )}
      </div>
      <div class="table-side">
        <div class="row">
          <p class="grow soft">{round > 0 ? `${mode} · ${describeRound(round, last)}` : mode}</p>
          <IconButton
            icon={sound.value ? "sound" : "mute"}
            label={t(sound.value ? "mute" : "unmute")}
            onClick={() => {
              sound.value = !sound.value;
              announce(words);
            }}
          />
          {document.fullscreenEnabled && (
            <IconButton icon="tv" label={t("fullScreen")} onClick={toggleFullScreen} />
          )}
          <IconButton icon="close" label={t("leave")} href={`/g/${game.id}`} />
        </div>
        <Roster picture={picture} called={called} />
        <Invitation game={game} />
      </div>
    </main>
  );
}

function toggleFullScreen(): void {
  void (document.fullscreenElement
    ? document.exitFullscreen()
    : document.documentElement.requestFullscreen());
}

/** For a TV that the whole table sees. Its feed is a spectator's, and so holds no secrets. */
export function TableScreen({ feed }: { feed: Feed }) {
  const [game, board] = [feed.game.value, feed.board.value];
  return game && board ? <Table feed={feed} game={game} board={board} /> : null;
}
