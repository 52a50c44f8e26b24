import { mySeats } from "../../api/identity";
import { armyStyle } from "../../board/armies/armies";
import { Emblem } from "../../board/armies/Emblem";
import { Holdings } from "../../board/armies/Holdings";
import { TeamMark } from "../../board/armies/TeamMark";
import { IconButton } from "../../design/Button";
import { Icon } from "../../design/Icon";
import { describeRound, seatName } from "../../features/narration/words";
import { modeName } from "../../i18n/names";
import { HIDDEN } from "../../model/fog";
import { inGame } from "../../model/seats";
import { byTeam, teamOf } from "../../model/teams";
import { wide } from "../../platform/media";
import type { GameSession } from "./session";
import { t } from "./text";
import "./header.css";

/** With more territories, the seats' figures are too long for all four to fit. */
const THREE_DIGITS = 99;

/** With `back`, the way out leads there and not home. */
export function Header({ session, back }: { session: GameSession; back?: string }) {
  const { rules, last_round, next_set_troops } = session.game.value;
  const { round } = session.picture.value;
  return (
    <header class="game-header">
      <IconButton
        icon={back ? "back" : "home"}
        label={t(back ? "back" : "home")}
        href={back ?? "/"}
      />
      <h1 class={wide.value ? "grow" : "visually-hidden"}>
        {modeName(rules?.mode ?? "MODE_CLASSIC")} <small>{describeRound(round, last_round)}</small>
      </h1>
      {!wide.value && <SeatStrip session={session} />}
      <p class="next-set">
        <small>{t("seats.nextSet")}</small>
        <b>{rules?.card_values === "CARD_VALUES_FIXED" ? "4–10" : `+${next_set_troops}`}</b>
      </p>
      {session.table && (
        <IconButton
          icon="menu"
          label={t("panel.menu")}
          onClick={() => (session.panel.value = "menu")}
        />
      )}
    </header>
  );
}

/** Every seat's figures, in two rows. A tap opens the full table. */
function SeatStrip({ session }: { session: GameSession }) {
  const picture = session.picture.value;
  const { seats } = picture;
  const { turn_seat } = session.moment.value;
  const game = session.game.value;
  const [mine, another] = mySeats(game);
  const you = another ? 0 : mine?.number;
  const columns = Math.max(2, Math.ceil(seats.length / 2));
  return (
    <button
      type="button"
      class="seat-strip"
      data-columns={columns}
      // Two teams have a row each, and more a column each.
      data-upright={seats.some(({ team }) => team > 2) || undefined}
      data-large={picture.owners.length > THREE_DIGITS || undefined}
      style={{ "--columns": columns }}
      onClick={() => (session.panel.value = "seats")}
    >
      <span class="visually-hidden">{t("panel.seats")}: </span>
      {byTeam(seats).map((seat) => (
        <span
          key={seat.number}
          class="seat-chip"
          style={armyStyle(seat.color)}
          data-you={seat.number === you || undefined}
          data-fog={seat.income === HIDDEN || undefined}
          data-turn={seat.number === turn_seat}
          data-out={!inGame(seat) && seat.kind !== "SEAT_KIND_NEUTRAL"}
        >
          <span class="seat-who">
            <Emblem color={seat.color} size={13} />
            <TeamMark team={teamOf(seat)} size={12} />
            <small>{seat.number === you ? t("you") : seatName(seats, seat.number)}</small>
            {/* While every player is away the game waits, and no stand-in moves. */}
            {seat.away && inGame(seat) && !game.deserted && (
              <span class="seat-stand-in" role="img" aria-label={t("seats.away")}>
                <Icon name="bot" size={13} />
              </span>
            )}
          </span>
          <Holdings picture={picture} seat={seat} />
        </span>
      ))}
    </button>
  );
}
