import { useLayoutEffect, useState } from "preact/hooks";
import { call } from "../../api/call";
import type { Feed } from "../../api/feed/feed";
import { mySeats } from "../../api/identity";
import type { Game, Opponent, Seat, Sparse, TableCommand } from "../../api/types";
import { Emblem } from "../../board/armies/Emblem";
import { Button, IconButton } from "../../design/Button";
import { Icon } from "../../design/Icon";
import { attempt } from "../../design/toast";
import { PlayerSheet } from "../../features/finding/PlayerSheet";
import { t as finding } from "../../features/finding/text";
import { useOffers } from "../../features/offers/useOffers";
import { botLevel } from "../../features/quickGame/quickGame";
import { botLevelName } from "../../i18n/names";
import { followOccupant } from "./occupant";
import { useFormerSeats } from "./origin";
import { SeatSheet, seatLabel } from "./SeatSheet";
import { unfilledSeats } from "./start";
import { teamsOf } from "./teams/evenness";
import { Team } from "./teams/Team";
import { t } from "./text";

const SEAT_ACTIONS = [
  "EDIT_SEAT",
  "LEAVE",
  "SEAT_BOT",
  "OPEN_SEAT",
  "REMOVE_SEAT",
  "CHOOSE_TEAM",
] as const;

export function SeatList({ feed, game }: { feed: Feed; game: Game }) {
  const [picked, pick] = useState<Seat>();
  const [inviting, setInviting] = useState(false);
  const seats = game.seats.filter((seat) => seat.kind !== "SEAT_KIND_NEUTRAL");
  const edited = picked && followOccupant(picked, seats);
  useLayoutEffect(() => pick(edited), [edited]);
  const formerSeats = useFormerSeats(game);
  const may = useOffers(game);
  const { seats: connected, spectators } = feed.presence.value;
  const send = (command: Sparse<TableCommand>) => () => attempt(() => feed.table(command));
  const invite = async ({ player_id }: Opponent) => {
    await call("InvitePlayer", { game_id: game.id, player_id });
    await feed.refresh();
  };
  const teams = game.rated ? [] : teamsOf(game);
  // A device with several seats moves each from its own sheet.
  const [own, another] = mySeats(game);
  const joining = (team: number) =>
    own && !another && own.team !== team && may("CHOOSE_TEAM", own.number)
      ? send({ choose_team: { seat: own.number, team } })
      : undefined;
  const rows = (shown: readonly Seat[]) => (
    <ul class="seats">
      {shown.map((seat) => {
        const mine = mySeats(game).includes(seat);
        const editable = SEAT_ACTIONS.some((action) => may(action, seat.number));
        const former = formerSeats[seat.number - 1]?.name;
        const Row = editable ? "button" : "div";
        return (
          <li key={seat.color}>
            <Row
              class={unfilledSeats(game).includes(seat) ? "seats-row seats-open" : "seats-row"}
              onClick={editable ? () => pick(seat) : undefined}
            >
              <Emblem color={seat.color} size={34} />
              <span class="grow">
                <strong>{seatLabel(seat)}</strong>
                <small class="soft">
                  {describe(seat, game, mine, connected.includes(seat.number))}
                </small>
                {former && former !== seat.name && (
                  <small class="soft">{t("seat.army", { name: former })}</small>
                )}
              </span>
              {editable && <Icon name="edit" size={18} />}
            </Row>
          </li>
        );
      })}
    </ul>
  );
  return (
    <section class="card stack">
      <div class="row lobby-heading">
        <h2 class="grow">{t("players")}</h2>
        {spectators > 0 && <small class="soft">{t("spectators", { count: spectators })}</small>}
        {may("SHUFFLE_SEATS") && (
          <IconButton
            icon="shuffle"
            label={t(teams.length ? "shuffle.teams" : "shuffle")}
            onClick={send({ shuffle_seats: {} })}
          />
        )}
      </div>
      {teams.length === 0 && rows(seats)}
      {teams.map((members, index) => (
        <Team
          key={index}
          team={index + 1}
          have={members.length}
          size={game.rules?.team_size ?? 0}
          onJoin={joining(index + 1)}
        >
          {members.length > 0 && rows(members)}
        </Team>
      ))}
      {game.rated && !!game.rules?.team_size && <p class="hint">{t("policy.drawn")}</p>}
      {may("INVITE") && (
        <Button icon="person" onClick={() => setInviting(true)}>
          {finding("invite")}
        </Button>
      )}
      {inviting && (
        <PlayerSheet
          asked={[...game.invited_player_ids, ...seats.map((seat) => seat.player_id)]}
          onPick={invite}
          onClose={() => setInviting(false)}
        />
      )}
      {may("ADD_SEAT") && (
        <div class="actions">
          <Button icon="plus" aria-label={t("add.friend")} onClick={send({ add_seat: {} })}>
            {t("friend")}
          </Button>
          {!game.rated && (
            <Button
              icon="plus"
              aria-label={t("add.bot")}
              onClick={send({ add_seat: { bot: botLevel.value } })}
            >
              {t("aBot")}
            </Button>
          )}
        </div>
      )}
      {edited && (
        <SeatSheet feed={feed} game={game} seat={edited} onClose={() => pick(undefined)} />
      )}
    </section>
  );
}

function describe(seat: Seat, game: Game, mine: boolean, connected: boolean): string {
  if (seat.kind === "SEAT_KIND_OPEN") return t(game.listed ? "seat.anyone" : "seat.waiting");
  if (seat.kind === "SEAT_KIND_BOT") return t("bot", { level: botLevelName(seat.bot) });
  const rematch = game.origin_game_id && !game.from_position;
  const tags = [
    seat.invited ? t("notAnswered") : rematch && !seat.program && t("saidYes"),
    mine ? t("you") : t(connected ? "connected" : "notConnected"),
    seat.player_id === game.host_player_id && t("host"),
    seat.program && t("program"),
  ];
  return tags.filter(Boolean).join(" · ");
}
