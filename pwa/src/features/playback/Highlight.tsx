import { useEffect, useState } from "preact/hooks";
import type { Board } from "../../api/types";
import { armyStyle } from "../../board/armies/armies";
import { Emblem } from "../../board/armies/Emblem";
import { Card } from "../cards/Card";
import { describeMoment, describeSpoils } from "../narration/moments";
import { seatName } from "../narration/words";
import type { Beat } from "./beats";
import "./highlight.css";

const EACH_MS = 2000;

export function highlightMs(beat: Beat | undefined): number {
  return EACH_MS * (beat?.moments.length ?? 0);
}

/** A beat's moments one after another, on a banner in the conqueror's colour. */
export function Highlight({ beat, board }: { beat: Beat; board: Board }) {
  const [index, setIndex] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setIndex((shown) => shown + 1), EACH_MS);
    return () => clearInterval(timer);
  }, []);
  const moment = beat.moments[index] ?? beat.moments.at(-1);
  if (!moment) return null;
  const { seats, turn_seat } = beat.before;
  const color = seats[turn_seat - 1]?.color ?? "COLOR_GRAY";
  const fell = moment.kind === "eliminated";
  const cards = beat.move.events.flatMap((event) => event.seat_eliminated?.cards ?? []);
  return (
    <div key={moment.kind} class="highlight" style={armyStyle(color)}>
      <Emblem color={color} size={28} />
      <p>
        <b>{describeMoment(moment, seats)}</b>{" "}
        {fell && describeSpoils(seatName(seats, moment.by), moment.cards)}
      </p>
      {fell && cards.map((id) => <Card key={id} id={id} board={board} small />)}
    </div>
  );
}
