import { useLayoutEffect, useMemo } from "preact/hooks";
import type { Feed } from "../../api/feed/feed";
import { useLinger } from "../../features/playback/useLinger";
import { wide } from "../../platform/media";
import { navigate, query } from "../../platform/router";
import { useAttention } from "./attention";
import { Ending, useDeferredParts } from "./deferred";
import { Dock } from "./dock/Dock";
import { Header } from "./Header";
import { useKeyboard } from "./keyboard";
import { Blindness } from "./map/Blindness";
import { Cover } from "./map/Cover";
import { GameMap } from "./map/GameMap";
import { Notes } from "./map/Notes";
import { Picker } from "./map/Picker";
import { Ribbons } from "./map/Ribbons";
import { Panels } from "./panels/Panels";
import { hintedGame } from "./preferences";
import { GameSession } from "./session";
import { t } from "./text";
import "./map/curtain.css";
import "./game.css";

/** A game from its start to its end, for a player or a spectator. */
export function GameScreen({ feed }: { feed: Feed }) {
  const session = useMemo(() => {
    const [board, game] = [feed.board.peek(), feed.game.peek()];
    return board && game && new GameSession(feed, board, game);
  }, [feed]);
  useLayoutEffect(() => {
    if (query("hints") && session) {
      hintedGame.value = session.live.id;
      navigate(location.pathname, { replace: true });
    }
    return session?.follow();
  }, [session]);
  useDeferredParts((session?.live.round ?? 0) > 1);
  return session ? <GameView session={session} /> : null;
}

interface ViewProps {
  session: GameSession;
  back?: string;
  ribbon?: string;
}

/** The map, the controls and the panels, of a game or of a turn that is played again. */
export function GameView({ session, back, ribbon }: ViewProps) {
  return (
    <main class="game">
      <Header session={session} back={back} />
      <Ribbons session={session} first={ribbon} />
      <div class="game-map">
        <GameMap session={session} />
        <Blindness session={session} />
        {!wide.value && <Notes session={session} />}
        <Cover session={session} />
        {session.table && session.live.phase === "PHASE_FINISHED" && <Ending session={session} />}
        <Picker session={session} />
      </div>
      <Dock session={session} />
      <Panels session={session} />
      <Remark session={session} />
      <Announcer session={session} />
    </main>
  );
}

function Remark({ session }: { session: GameSession }) {
  const remark = useLinger(session.remark.value);
  return (
    <div class="remark" role="alert">
      {remark && <p>{remark.text}</p>}
    </div>
  );
}

/** All that reaches the player other than by sight. */
function Announcer({ session }: { session: GameSession }) {
  useAttention(session);
  useKeyboard(session);
  return (
    <div class="visually-hidden" role="log" aria-label={t("spoken")}>
      {session.spoken.value.map(({ key, text }) => (
        <p key={key}>{text}</p>
      ))}
    </div>
  );
}
