import { useSignal } from "@preact/signals";
import { mySeats } from "../../api/identity";
import type { Game } from "../../api/types";
import { armyStyle } from "../../board/armies/armies";
import { IconButton } from "../../design/Button";
import { Icon } from "../../design/Icon";
import { lazyScreen } from "../../design/lazy";
import { describeOutcome, headingOfMany } from "../../features/ending/outcome";
import { Standings } from "../../features/ending/Standings";
import { t } from "../../features/ending/text";
import { describeWinners } from "../../features/narration/moves";
import type { GameSession } from "./session";
import "./ending.css";

const CONFETTI = Array.from({ length: 28 }, (_, index) => index);

/** Whether the one player that this device stands for has won. */
function hasWon(game: Game): boolean {
  const [mine, another] = mySeats(game);
  return mine !== undefined && !another && game.winners.includes(mine.number);
}

export function Ending({ session }: { session: GameSession }) {
  const closed = useSignal(false);
  const game = session.game.value;
  if (game.phase !== "PHASE_FINISHED" || closed.value) return null;
  const { seats, winners } = game;
  const champion = seats[(winners[0] ?? 0) - 1];
  const won = hasWon(game);
  const many = headingOfMany(seats.filter(({ number }) => winners.includes(number)));
  const cheer = champion?.team ? t("team.victory") : t("victory");
  const title = won ? cheer : (many ?? describeWinners(winners, seats));
  const log = session.feed.moves.value;
  const [mine, another] = mySeats(game);
  return (
    <section
      class="curtain ending"
      aria-labelledby="ending-title"
      style={champion && armyStyle(champion.color)}
    >
      {mySeats(game).some(({ number }) => winners.includes(number)) && (
        <div class="confetti" aria-hidden="true">
          {CONFETTI.map((index) => (
            <i key={index} style={{ "--piece": index, "--drift": (index * 37) % 11 }} />
          ))}
        </div>
      )}
      <div class="curtain-card" data-crowded={seats.length > 4 || !!champion?.team}>
        <IconButton icon="close" label={t("board")} onClick={() => (closed.value = true)} />

        <span class="laurel">
          <Icon name="trophy" size={34} />
        </span>
        <h2 id="ending-title">{title}</h2>
        <p class="soft" role="status">
          {describeOutcome(session.board, game, log)}
        </p>
        <Standings board={session.board} game={game} log={log} you={another ? undefined : mine} />
        {game.rated && mine && <Rated gameId={game.id} />}
        <Verdict session={session} />
      </div>
    </section>
  );
}

const newRating = lazyScreen(async () => (await import("../../features/results/links")).NewRating);

function Rated({ gameId }: { gameId: string }) {
  const { Screen } = newRating();
  return Screen ? <Screen gameId={gameId} /> : null;
}

const diceVerdict = lazyScreen(
  async () => (await import("../../features/fairness/DiceCheck")).DiceVerdict,
);

function Verdict({ session }: { session: GameSession }) {
  const { Screen } = diceVerdict();
  return <p class="hint">{Screen && session.table && <Screen feed={session.table} />}</p>;
}
