import { mySeats } from "../../api/identity";
import { armyStyle } from "../../board/armies/armies";
import { Emblem } from "../../board/armies/Emblem";
import { IconButton } from "../../design/Button";
import { Icon } from "../../design/Icon";
import { describeRound, seatName } from "../../features/narration/words";
import { modeName } from "../../i18n/names";
import { wide } from "../../platform/media";
import type { GameSession } from "./session";
import { t } from "./text";

export function Header({ session }: { session: GameSession }) {
  const { rules, last_round } = session.game.value;
  const { round } = session.picture.value;
  return (
    <header class="game-header">
      <IconButton icon="home" label={t("home")} href="/" />
      <h1 class={wide.value ? "grow" : "visually-hidden"}>
        {modeName(rules?.mode ?? "MODE_CLASSIC")} <small>{describeRound(round, last_round)}</small>
      </h1>
      {!wide.value && <SeatStrip session={session} />}
      <IconButton
        icon="menu"
        label={t("panel.menu")}
        onClick={() => (session.panel.value = "menu")}
      />
    </header>
  );
}

function SeatStrip({ session }: { session: GameSession }) {
  const { seats } = session.picture.value;
  const { turn_seat } = session.moment.value;
  const [mine, another] = mySeats(session.game.value);
  return (
    <button type="button" class="seat-strip" onClick={() => (session.panel.value = "seats")}>
      <span class="visually-hidden">{t("panel.seats")}: </span>
      {seats.map(({ number, color, eliminated, resigned, card_count }) => (
        <span
          key={number}
          class="seat-chip"
          style={armyStyle(color)}
          data-turn={number === turn_seat}
          data-out={eliminated || resigned}
        >
          <small>{number === mine?.number && !another ? t("you") : seatName(seats, number)}</small>
          <b>
            <Emblem color={color} size={16} />
            {session.land.value.heldBy(number).length}
            {card_count > 0 && (
              <span class="seat-cards">
                <Icon name="cards" size={12} />
                <span class="visually-hidden">{t("seats.cards")}</span>
                {card_count}
              </span>
            )}
          </b>
        </span>
      ))}
    </button>
  );
}
