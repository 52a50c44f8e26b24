import { useSignal } from "@preact/signals";
import { mySeats } from "../../api/identity";
import type { Event, Game, GameEnded, Seat } from "../../api/types";
import { armyStyle } from "../../board/armies/armies";
import { Emblem } from "../../board/armies/Emblem";
import { IconButton } from "../../design/Button";
import { Icon } from "../../design/Icon";
import { lazyScreen } from "../../design/lazy";
import { describeCause, describeWinners } from "../../features/narration/moves";
import { describeRound } from "../../features/narration/words";
import { missionText } from "../../i18n/names";
import { standingsOf } from "../../model/standings";
import type { GameSession } from "./session";
import { t } from "./text";
import "./ending.css";

const CONFETTI = Array.from({ length: 28 }, (_, index) => index);

/** Whether the one player that this device stands for has won. */
function hasWon(game: Game): boolean {
  const [mine, another] = mySeats(game);
  return mine !== undefined && !another && game.winners.includes(mine.number);
}

function endOf({ feed }: GameSession): GameEnded | undefined {
  // Links to rematches can follow the end.
  const ends = (event: Event) => event.game_ended;
  return feed.moves.value.findLast((move) => move.events.some(ends))?.events.find(ends)?.game_ended;
}

export function Ending({ session }: { session: GameSession }) {
  const closed = useSignal(false);
  const game = session.game.value;
  if (game.phase !== "PHASE_FINISHED" || closed.value) return null;
  const { seats, winners } = game;
  const champion = seats[(winners[0] ?? 0) - 1];
  const won = hasWon(game);
  const title = won ? t("ending.victory") : describeWinners(winners, seats);
  const end = endOf(session);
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
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keys must be able to scroll it. */}
      <div class="curtain-card" tabIndex={0}>
        <IconButton icon="close" label={t("ending.board")} onClick={() => (closed.value = true)} />

        <span class="laurel">
          <Icon name="trophy" size={34} />
        </span>
        <h2 id="ending-title">{title}</h2>
        <p class="soft">{end && describeCause(end, seats)}</p>
        <Standings session={session} />
        <Verdict session={session} />
      </div>
    </section>
  );
}

const diceVerdict = lazyScreen(
  async () => (await import("../../features/fairness/DiceCheck")).DiceVerdict,
);

function Verdict({ session }: { session: GameSession }) {
  const { Screen } = diceVerdict();
  return <p class="hint">{Screen && <Screen feed={session.feed} />}</p>;
}

function factsOf(game: Game, seat: Seat): string[] {
  const [mine, another] = mySeats(game);
  return [
    seat.number === mine?.number && !another && t("you"),
    seat.resigned ? t("seats.resigned") : seat.eliminated && t("seats.eliminated"),
    seat.mission && missionText(seat.mission, game.seats),
  ].filter((fact): fact is string => Boolean(fact));
}

function Standings({ session }: { session: GameSession }) {
  const game = session.game.value;
  return (
    <table class="standings">
      <thead>
        <tr>
          <th scope="col">{describeRound(game.round, 0)}</th>
          <th scope="col">{t("ending.held")}</th>
          <th scope="col">{t("ending.taken")}</th>
          <th scope="col">{t("ending.defeated")}</th>
        </tr>
      </thead>
      <tbody>
        {standingsOf(game, session.land.value, session.feed.moves.value).map(
          ({ seat, held, taken, defeated }) => (
            <tr key={seat.number} data-winner={game.winners.includes(seat.number)}>
              <th scope="row">
                <span class="seat-name">
                  <Emblem color={seat.color} size={18} />
                  <span>
                    {seat.name}
                    <small class="standing-facts">{factsOf(game, seat).join(" · ")}</small>
                  </span>
                </span>
              </th>
              <td>{held}</td>
              <td>{taken}</td>
              <td>{defeated}</td>
            </tr>
          ),
        )}
      </tbody>
    </table>
  );
}
