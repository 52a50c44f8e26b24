import type { Seat } from "../../api/types";
import { armyStyle } from "../../board/armies/armies";
import { Emblem } from "../../board/armies/Emblem";
import { Holdings } from "../../board/armies/Holdings";
import { TeamMark } from "../../board/armies/TeamMark";
import { seatName } from "../../features/narration/words";
import type { Picture } from "../../model/picture";
import { byTeam, teamOf } from "../../model/teams";
import { t } from "./text";

function absence(seat: Seat): string | undefined {
  if (seat.eliminated) return t("eliminated");
  if (seat.resigned) return t("resigned");
  return seat.away ? t("away") : undefined;
}

export function Roster({ picture, called }: { picture: Picture; called: readonly Seat[] }) {
  return (
    <ul class="table-roster">
      {byTeam(picture.seats).map((seat) => (
        <li
          key={seat.number}
          style={armyStyle(seat.color)}
          aria-current={called.some(({ number }) => number === seat.number) || undefined}
        >
          <Emblem color={seat.color} />
          <div class="grow">
            <p>
              <TeamMark team={teamOf(seat)} />
              {seat.kind === "SEAT_KIND_OPEN" ? (
                <i class="soft">{t("openSeat")}</i>
              ) : (
                <b>{seatName(picture.seats, seat.number)}</b>
              )}{" "}
              <small class="soft">{absence(seat)}</small>
            </p>
            {picture.phase !== "PHASE_LOBBY" && !seat.eliminated && (
              <Holdings picture={picture} seat={seat} />
            )}
          </div>
        </li>
      ))}
    </ul>
  );
}
