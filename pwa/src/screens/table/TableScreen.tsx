import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import { drawingOf } from "../../api/drawings/drawings";
import type { Feed } from "../../api/feed/feed";
import { formatCode, gameLink, publicUrl } from "../../api/server";
import type { Game, Seat } from "../../api/types";
import { armyStyle } from "../../board/armies/armies";
import { Emblem } from "../../board/armies/Emblem";
import { Board } from "../../board/Board";
import { stage } from "../../board/staging";
import { IconButton } from "../../design/Button";
import { QrCode } from "../../design/QrCode";
import { Clock } from "../../features/clock/Clock";
import { Dice } from "../../features/dice/Dice";
import { describeMove } from "../../features/narration/moves";
import { seatName } from "../../features/narration/words";
import { type Beat, beatsOf } from "../../features/playback/beats";
import { Queue } from "../../features/playback/queue";
import { list } from "../../i18n/format";
import { modeName } from "../../i18n/names";
import type { Picture } from "../../model/picture";
import { sound } from "../../platform/preferences";
import { useTitle } from "../../platform/title";
import { useWakeLock } from "../../platform/wakeLock";
import { Roster } from "./Roster";
import { announce } from "./speech";
import { t } from "./text";
import "./table.css";

/** The moves at a pace that a room can follow, and the last one that could be put in words. */
function usePlayback(feed: Feed, game: Game) {
  const [told, setTold] = useState<Beat>();
  const queue = useMemo(() => {
    const onBeat = (beat: Beat) => describeMove(beat.move, beat.before).length > 0 && setTold(beat);
    return new Queue({ onBeat, speed: () => 1 });
  }, [feed]);
  useLayoutEffect(() => {
    let before: Picture = feed.game.peek() ?? game;
    const unsubscribe = feed.onMoves((moves) => {
      const board = feed.board.peek();
      const beats = moves.flatMap((move) => {
        const own = board ? beatsOf(board, move, before, false) : [];
        before = own.at(-1)?.picture ?? before;
        return own;
      });
      queue.add(beats);
    });
    return () => {
      unsubscribe();
      queue.stop();
    };
  }, [queue]);
  const playing = queue.playing.value ? queue.beat.value : undefined;
  return { picture: playing?.picture ?? game, caughtUp: !playing, told };
}

function headline(game: Game, { phase }: Picture, called: readonly Seat[]): string {
  const names = list(called.map(({ number }) => seatName(game.seats, number)));
  const open = game.seats.filter(({ kind }) => kind === "SEAT_KIND_OPEN").length;
  if (phase === "PHASE_LOBBY") return open > 0 ? t("waiting", { count: open }) : t("ready");
  if (phase === "PHASE_FINISHED")
    return called.length > 0 ? t("won", { names, count: called.length }) : t("over");
  if (game.paused) return t("paused");
  if (phase === "PHASE_DEFEND") return t("call.defend", { names });
  if (phase === "PHASE_CHOOSE_CAPITAL") return t("call.capital", { names });
  return t(called[0]?.kind === "SEAT_KIND_BOT" || called[0]?.away ? "call.bot" : "call.turn", {
    names,
  });
}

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

function Table({ feed, game }: { feed: Feed; game: Game }) {
  const { picture, caughtUp, told } = usePlayback(feed, game);
  const finished = picture.phase === "PHASE_FINISHED";
  const numbers = finished ? game.winners : caughtUp ? game.waiting_for : [picture.turn_seat];
  const called = numbers.flatMap((number) => picture.seats[number - 1] ?? []);
  const words = headline(game, picture, called);
  const [first] = called;
  useTitle(words);
  useWakeLock(!finished);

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
  const drawing = feed.board.value && drawingOf(feed.board.value.id);
  const mode = modeName(game.rules?.mode ?? "MODE_CLASSIC");
  return (
    <main class="table" data-lobby={picture.phase === "PHASE_LOBBY" || undefined}>
      <div class="table-call" style={first && armyStyle(first.color)} aria-live="polite">
        {first && <Emblem color={first.color} />}
        <h1 class="grow">{words}</h1>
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
      </div>
      <div class="table-news">
        <p class="grow">{told && describeMove(told.move, told.before).join(" ")}</p>
        {told && <Dice key={told.move.version} rolls={told.rolls} />}
      </div>
      <div class="table-side">
        <div class="row">
          <p class="grow soft">{round > 0 ? t("round", { mode, round }) : mode}</p>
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
  const game = feed.game.value;
  return game ? <Table feed={feed} game={game} /> : null;
}
