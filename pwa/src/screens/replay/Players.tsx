import { seatsSeenBy } from "../../api/secrets";
import type { Board, Game, Seat } from "../../api/types";
import { armyStyle } from "../../board/armies/armies";
import { Emblem } from "../../board/armies/Emblem";
import { Holdings } from "../../board/armies/Holdings";
import { TeamMark } from "../../board/armies/TeamMark";
import { Icon } from "../../design/Icon";
import { Card } from "../../features/cards/Card";
import { cardName, seatName } from "../../features/narration/words";
import { missionText, territoryName } from "../../i18n/names";
import type { Picture } from "../../model/picture";
import { areAllies, byTeam } from "../../model/teams";
import { t } from "./text";

interface Props {
  game: Game;
  board: Board;
  picture: Picture;
}

function Secrets({ seat, board, picture }: Omit<Props, "game"> & { seat: Seat }) {
  return (
    <>
      {seat.mission && (
        <p class="replay-goal">
          <Icon name="target" />
          {missionText(seat.mission, picture.seats)}
        </p>
      )}
      {seat.cards.length > 0 && (
        <ul class="replay-hand">
          {seat.cards.map((id) => (
            <li key={id}>
              <Card id={id} board={board} small />
              <span aria-hidden="true">{cardName(id)}</span>
            </li>
          ))}
        </ul>
      )}
    </>
  );
}

/** Where the seat came in at the end, at whichever move is on show. */
function Place({ seat }: { seat?: Seat }) {
  if (!seat?.place) return null;
  return (
    <p class="replay-goal">
      <Icon name={seat.place === 1 ? "trophy" : "flag"} />
      {t("place", { place: seat.place })}
    </p>
  );
}

function withAlliedCards(picture: Picture, viewer: number): Seat[] {
  return seatsSeenBy(picture, viewer).map((seat, index) =>
    areAllies(picture.seats, seat.number, viewer)
      ? { ...seat, cards: picture.seats[index]?.cards ?? [] }
      : seat,
  );
}

/** Everyone as they stood after the move on show. */
export function Players({ game, board, picture }: Props) {
  const finished = game.phase === "PHASE_FINISHED";
  return (
    <>
      <ul class="replay-players">
        {byTeam(finished ? picture.seats : withAlliedCards(picture, game.viewer_seat)).map(
          (seat) => (
            <li
              key={seat.number}
              style={armyStyle(seat.color)}
              aria-current={seat.number === picture.turn_seat || undefined}
            >
              <div class="row">
                <Emblem color={seat.color} size={24} />
                <TeamMark team={seat.team} />
                <b class="grow">{seatName(picture.seats, seat.number)}</b>
                {seat.resigned && !seat.eliminated && <small class="soft">{t("resigned")}</small>}
                {seat.eliminated ? (
                  <span class="soft">{t("eliminated")}</span>
                ) : (
                  <Holdings picture={picture} seat={seat} />
                )}
              </div>
              {picture.phase !== "PHASE_LOBBY" && <Place seat={game.seats[seat.number - 1]} />}
              {game.seats[seat.number - 1]?.helped && (
                <p class="replay-goal">
                  <Icon name="bulb" />
                  {t("helped")}
                </p>
              )}
              {seat.capital && (
                <p class="replay-goal">
                  <Icon name="crown" />
                  {t("capital", { name: territoryName(seat.capital) })}
                </p>
              )}
              <Secrets seat={seat} board={board} picture={picture} />
            </li>
          ),
        )}
      </ul>
      {!finished && <p class="hint">{t("secretsKept")}</p>}
    </>
  );
}
