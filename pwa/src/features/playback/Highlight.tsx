import type { Board } from "../../api/types";
import { armyStyle } from "../../board/armies/armies";
import { Emblem } from "../../board/armies/Emblem";
import { Card } from "../cards/Card";
import { describeMoment, describeSpoils } from "../narration/moments";
import { seatName } from "../narration/words";
import type { Beat } from "./beats";
import "./highlight.css";

/** A beat's moments, as a banner in the conqueror's colour. */
export function Highlight({ beat, board }: { beat: Beat; board: Board }) {
  const { seats, turn_seat } = beat.before;
  const color = seats[turn_seat - 1]?.color ?? "COLOR_GRAY";
  const [title, ...others] = beat.moments.map((moment) => describeMoment(moment, seats));
  const fallen = beat.move.events.find((event) => event.seat_eliminated)?.seat_eliminated;
  const spoils = describeSpoils(seatName(seats, turn_seat), fallen?.card_count ?? 0);
  return (
    <div class="highlight" style={armyStyle(color)}>
      <Emblem color={color} size={28} />
      <p>
        <b>{title}</b> {spoils} {others.join(" ")}
      </p>
      {fallen?.cards.map((id) => (
        <Card key={id} id={id} board={board} small />
      ))}
    </div>
  );
}
