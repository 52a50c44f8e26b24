import { mySeats } from "../../../api/identity";
import type { Seat } from "../../../api/types";
import { armyStyle } from "../../../board/armies/armies";
import { Count } from "../../../board/armies/Count";
import { holdingsText, UNKNOWN } from "../../../board/armies/counts";
import { Emblem } from "../../../board/armies/Emblem";
import { TeamMark } from "../../../board/armies/TeamMark";
import { Icon } from "../../../design/Icon";
import { describeRound, seatName } from "../../../features/narration/words";
import { botLevelName, continentName, territoryName } from "../../../i18n/names";
import { isFoggy } from "../../../model/fog";
import type { Picture } from "../../../model/picture";
import { inGame } from "../../../model/seats";
import { areAllies, byTeam, teamOf } from "../../../model/teams";
import { wide } from "../../../platform/media";
import type { GameSession } from "../session";
import { t } from "../text";
import "../../../features/ending/standings.css";

const COLUMNS = ["territories", "troops", "income", "cards"] as const;

export function Seats({ session }: { session: GameSession }) {
  const picture = session.picture.value;
  const { seats, turn_seat, phase, round } = picture;
  const spectators = session.table?.presence.value.spectators ?? 0;
  return (
    <div class="roster" tabIndex={wide.value ? 0 : undefined}>
      <table class="standings">
        <thead>
          <tr>
            <th scope="col">
              {wide.value ? t("panel.seats") : describeRound(round, session.game.value.last_round)}
            </th>
            {COLUMNS.map((column) => (
              <th key={column} scope="col">
                {t(`seats.${column}`)}
              </th>
            ))}
          </tr>
        </thead>
        {byTeam(seats).map((seat) => (
          <tbody
            key={seat.number}
            style={armyStyle(seat.color)}
            data-turn={seat.number === turn_seat && phase !== "PHASE_FINISHED"}
          >
            <tr>
              <th scope="row">
                <span class="seat-name">
                  <Emblem color={seat.color} />
                  {seatName(seats, seat.number)}
                  <TeamMark team={teamOf(seat)} />
                </span>
              </th>
              <Figures picture={picture} seat={seat} />
              <td>{seat.card_count}</td>
            </tr>
            <tr class="seat-facts">
              <td colSpan={COLUMNS.length + 1}>{factsOf(session, seat).join(" · ")}</td>
            </tr>
          </tbody>
        ))}
      </table>
      {isFoggy(picture) && <p class="hint">{t("goal.seen")}</p>}
      {spectators > 0 && (
        <p class="hint row">
          <Icon name="eye" size={18} />
          {t("seats.spectators", { count: spectators })}
        </p>
      )}
    </div>
  );
}

function Figures({ picture, seat }: { picture: Picture; seat: Seat }) {
  const { territories, troops, income } = holdingsText(picture, seat);
  const paid = income === UNKNOWN ? income : `+${income}`;
  return (
    <>
      {[territories, troops, inGame(seat) ? paid : "–"].map((text, column) => (
        <td key={column}>
          <Count text={text} />
        </td>
      ))}
    </>
  );
}

function factsOf(session: GameSession, seat: Seat): string[] {
  if (seat.eliminated) return [t("seats.eliminated")];
  if (seat.resigned) return [t("seats.resigned")];
  const [game, land] = [session.game.value, session.land.value];
  const mine = mySeats(game).some(({ number }) => number === seat.number);
  const connected = session.table?.presence.value.seats.includes(seat.number);
  const held = session.board.continents.filter(({ id }) =>
    land.within(id).every((territory) => land.owner(territory) === seat.number),
  );
  return [
    areAllies(game.seats, game.viewer_seat, seat.number) && t("seats.ally"),
    seat.kind === "SEAT_KIND_BOT" && t("seats.bot", { level: botLevelName(seat.bot) }),
    mine && t("you"),
    seat.kind === "SEAT_KIND_PLAYER" &&
      !mine &&
      session.table &&
      t(connected ? "seats.online" : "seats.offline"),
    seat.program && t("seats.program"),
    seat.away && t("seats.away"),
    seat.wants_end && t("seats.wantsEnd"),
    game.yet_to_agree.includes(seat.number) && t("seats.yetToAgree"),
    seat.capital && game.round > 0 && t("seats.capital", { name: territoryName(seat.capital) }),
    ...held.map(({ id }) => continentName(id)),
  ].filter((fact): fact is string => Boolean(fact));
}
