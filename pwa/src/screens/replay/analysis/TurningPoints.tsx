import type { Seat } from "../../../api/types";
import { Emblem } from "../../../board/armies/Emblem";
import { seatName } from "../../../features/narration/words";
import { percent } from "../../../i18n/format";
import { teamName } from "../../../i18n/names";
import { areAllies } from "../../../model/teams";
import type { Playhead } from "../playhead";
import { spanStep } from "../step";
import { t } from "../text";
import type { Points } from "./ownPoints";

interface Props {
  points: Points;
  seats: readonly Seat[];
  playhead: Playhead;
}

export function TurningPoints({ points, seats, playhead }: Props) {
  if (points.list.length === 0) return null;
  const sideName = (seat: number) => {
    const team = seats[seat - 1]?.team;
    return team ? teamName(team) : seatName(seats, seat);
  };
  const moved = (seat: number, mover: number) => seat === mover || areAllies(seats, seat, mover);
  return (
    <section>
      <h2>
        {points.seat
          ? t("turningPoints.of", { name: seatName(seats, points.seat) })
          : t("turningPoints")}
      </h2>
      <ol class="replay-points">
        {points.list.map(
          (
            { start_version, version, round, turn_seat, seat, chance_before, chance_after },
            index,
          ) => (
            <li key={version}>
              <button
                type="button"
                aria-current={playhead.version.value === version || undefined}
                onClick={() => playhead.seek(version, start_version)}
              >
                <i class="chart-point" data-number={index + 1} />
                <span class="grow">
                  <b>{t("round", { round })}</b>
                  <small>
                    {spanStep(playhead.whole.value, start_version, version).words}{" "}
                    {/* A conquest explains the mover's gain and a rival's loss, and not the other way round. */}
                    {moved(seat, turn_seat) === chance_after < chance_before &&
                      t(moved(seat, turn_seat) ? "point.weaker" : "point.gains", {
                        name: sideName(seat),
                      })}
                  </small>
                </span>
                <span class="replay-swing" data-rising={chance_after > chance_before}>
                  <small>
                    {!seats[seat - 1]?.team && (
                      <Emblem color={seats[seat - 1]?.color ?? "COLOR_GRAY"} size={14} />
                    )}{" "}
                    {sideName(seat)}
                  </small>
                  {percent(chance_before)} → {percent(chance_after)}
                </span>
              </button>
            </li>
          ),
        )}
      </ol>
    </section>
  );
}
