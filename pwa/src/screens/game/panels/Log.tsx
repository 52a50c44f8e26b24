import { useSignal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import type { Board, Move } from "../../../api/types";
import { armyStyle } from "../../../board/armies/armies";
import { Emblem } from "../../../board/armies/Emblem";
import { Button } from "../../../design/Button";
import { Die } from "../../../features/dice/Dice";
import { describeGains } from "../../../features/narration/moments";
import { describeMove } from "../../../features/narration/moves";
import { describeRound } from "../../../features/narration/words";
import { type Moment, momentsOf } from "../../../model/moments";
import { advance, type Picture, pictureAfter } from "../../../model/picture";
import { repeatsIn } from "../../../model/repeats";
import { rollsOf } from "../../../model/rolls";
import type { GameSession } from "../session";
import { t } from "../text";
import { RecapText, useRecap } from "./RecapText";

const PAGE = 60;

interface Entry {
  move: Move;
  before: Picture;
  moments: readonly Moment[];
}

/** The latest turn first, each read from the top. It never runs ahead of the board. */
export function Log({ session }: { session: GameSession }) {
  const length = useSignal(PAGE);
  const moves = session.log.moves.value;
  const end = Math.min(moves.length, session.picture.value.version);
  const repeats = useMemo(() => repeatsIn(moves.slice(0, end)), [moves[0], end]);
  const told = moves.slice(0, end).filter((move) => !repeats.has(move));
  const first = (told.at(-length.value)?.version ?? 1) - 1;
  // The first move is another object when the log is read anew: for another seat, or after the end.
  // The start moves a page at a time, so that the whole game is seldom folded again.
  const start = Math.floor(first / PAGE) * PAGE;
  const base = useMemo(() => pictureAfter(session.board, moves.slice(0, start)), [moves[0], start]);
  const recap = useRecap(session, session.step.value === "reinforce");
  return (
    <div class="stack">
      {recap && (
        <div class="log-recap">
          <h2 class="label">{t("recap.title")}</h2>
          <RecapText session={session} recap={recap} />
        </div>
      )}
      {turnsOf(session.board, moves.slice(start, end), base).map(({ picture, entries }) => {
        const seat = picture.round > 0 ? picture.seats[picture.turn_seat - 1] : undefined;
        return (
          <div key={picture.version} class="log-turn" style={seat && armyStyle(seat.color)}>
            <h2>
              {seat && <Emblem color={seat.color} size={18} />}
              {seat?.name} <small>{describeRound(picture.round, 0)}</small>
            </h2>
            <ol>
              {entries.map(
                (entry) => !repeats.has(entry.move) && <Line key={entry.move.version} {...entry} />,
              )}
            </ol>
          </div>
        );
      })}
      {start > 0 && <Button onClick={() => (length.value += 3 * PAGE)}>{t("log.earlier")}</Button>}
    </div>
  );
}

function turnsOf(board: Board, moves: readonly Move[], base: Picture) {
  const turns: { picture: Picture; entries: Entry[] }[] = [];
  let before = base;
  for (const move of moves) {
    const { round, turn_seat } = turns[0]?.picture ?? { round: -1 };
    if (round !== before.round || (round > 0 && turn_seat !== before.turn_seat)) {
      turns.unshift({ picture: before, entries: [] });
    }
    const after = advance(board, before, move);
    turns[0]?.entries.push({ move, before, moments: momentsOf(board, move, before, after) });
    before = after;
  }
  return turns;
}

function Line({ move, before, moments }: Entry) {
  // The heading of the next turn says that it has started.
  const text = useMemo(() => {
    const events = move.events.filter((event) => !event.turn_started && !event.phase_changed);
    const gains = describeGains(moments, before.seats);
    return [...describeMove({ ...move, events }, before), ...gains].join(" ");
  }, [move]);
  const roll = rollsOf(move).at(-1);
  return text ? (
    <li>
      {text}{" "}
      {roll && (
        <span class="log-dice">
          {roll.attack.map((face, index) => (
            <Die key={index} face={face} side="attack" />
          ))}
          {roll.defense.map((face, index) => (
            <Die key={index} face={face} side="defense" />
          ))}
        </span>
      )}
    </li>
  ) : null;
}
