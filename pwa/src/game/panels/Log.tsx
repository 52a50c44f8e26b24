import { useSignal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import type { Move } from "../../api/types";
import { Emblem } from "../../board/Emblem";
import { advance, BLANK, type Picture } from "../../board/picture";
import { Button } from "../../design/Button";
import { Die } from "../Dice";
import { roundText } from "../Header";
import { RecapText, useRecap } from "../playback/RecapText";
import { rollsOf } from "../rolls";
import type { Session } from "../session";
import { t } from "../text";
import { describeMove } from "../words";

const PAGE = 60;

/** The moves so far, newest first. It never runs ahead of the board. */
export function Log({ session }: { session: Session }) {
  const length = useSignal(PAGE);
  const moves = session.feed.moves.value;
  const end = Math.min(moves.length, session.picture.value.version);
  // The start moves a page at a time, so that the whole game is seldom folded again.
  const start = Math.max(0, Math.floor((end - length.value) / PAGE) * PAGE);
  const base = useMemo(() => moves.slice(0, start).reduce(advance, BLANK), [start]);
  const recap = useRecap(
    session,
    session.step.value === "reinforce" && session.game.value.phase === "PHASE_REINFORCE",
  );

  let picture = base;
  const entries = moves.slice(start, end).map((move) => {
    const before = picture;
    picture = advance(before, move);
    return <Entry key={move.version} move={move} before={before} />;
  });
  return (
    <div class="stack">
      {recap && (
        <div class="log-recap">
          <h2 class="label">{t("recap.title")}</h2>
          <RecapText session={session} recap={recap} />
        </div>
      )}
      <ol class="log">{entries.reverse()}</ol>
      {start > 0 && <Button onClick={() => (length.value += 3 * PAGE)}>{t("log.earlier")}</Button>}
    </div>
  );
}

function Entry({ move, before }: { move: Move; before: Picture }) {
  const text = useMemo(() => describeMove(move, before).join(" "), [move]);
  const roll = rollsOf(move).at(-1);
  const seat = before.seats[(roll ? before.turn_seat : move.seat) - 1];
  if (!text) return null;
  return (
    <>
      {move.round > before.round && <li class="log-round">{roundText(move.round, 0)}</li>}
      <li>
        {seat ? <Emblem color={seat.color} size={16} /> : <span />}
        <span>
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
        </span>
      </li>
    </>
  );
}
