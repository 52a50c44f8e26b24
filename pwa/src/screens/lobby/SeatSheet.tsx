import { type Signal, useSignal } from "@preact/signals";
import type { Feed } from "../../api/feed/feed";
import { joinGame } from "../../api/games";
import { mySeats } from "../../api/identity";
import { optionsOf } from "../../api/options";
import type { Color, Game, Seat, Sparse, TableCommand } from "../../api/types";
import { Emblem } from "../../board/armies/Emblem";
import { Button } from "../../design/Button";
import { Choice } from "../../design/forms/Choice";
import { NameField } from "../../design/forms/NameField";
import { Sheet } from "../../design/Sheet";
import { useAttempt } from "../../design/toast";
import { useOffers } from "../../features/offers/useOffers";
import { mayTakeSeat } from "../../features/storageWarning/mayTakeSeat";
import { botLevelName, colorName, teamName } from "../../i18n/names";
import { shrinking, USUAL_RULES } from "../../model/options";
import { amongStrangers, isInvitedByName } from "../../model/strangers";
import { leave, vacate } from "./departures";
import { teamsOf } from "./teams/evenness";
import { t } from "./text";

interface Props {
  feed: Feed;
  game: Game;
  seat: Seat;
  onClose(): void;
}

export function seatLabel(seat: Seat): string {
  return seat.kind === "SEAT_KIND_OPEN" ? t("seat.open") : seat.name;
}

/** All that can be done to one seat of the lobby. */
export function SeatSheet({ feed, game, seat, onClose }: Props) {
  const name = useSignal(seat.kind === "SEAT_KIND_PLAYER" ? seat.name : "");
  const color = useSignal(seat.color);
  const [busy, run] = useAttempt();
  const mine = mySeats(game).includes(seat);
  const open = seat.kind === "SEAT_KIND_OPEN";
  const may = useOffers(game);
  const { bot_levels, colors, modes } = optionsOf(game.rules?.board_id);
  const finish = (work: () => Promise<unknown>) => run(() => work().then(onClose));
  const send = (command: Sparse<TableCommand>) => finish(() => feed.table(command));
  const ask = (work: () => Promise<boolean>) => run(async () => (await work()) && onClose());
  const number = seat.number;
  const count = game.seats.filter(({ kind }) => kind !== "SEAT_KIND_NEUTRAL").length;
  const otherRules =
    may("CHANGE_RULES") && !game.from_position
      ? shrinking(modes, game.rules ?? USUAL_RULES, count)
      : undefined;

  const submit = async (event: Event) => {
    event.preventDefault();
    if (open && !(await mayTakeSeat())) return;
    const wishes = { seat: number, name: name.value.trim(), color: color.value };
    const unchanged = wishes.color === seat.color && [seat.name, ""].includes(wishes.name);
    if (open)
      finish(() => joinGame(game, { ...wishes, name: wishes.name || colorName(seat.color) }));
    else if (unchanged) onClose();
    else send({ edit_seat: wishes });
  };

  return (
    <Sheet title={seatLabel(seat)} onClose={onClose}>
      {may("CHOOSE_TEAM", number) && (
        <Choice
          label={t("teams.team")}
          value={seat.team}
          options={teamsOf(game).map((_, index) => ({
            value: index + 1,
            label: teamName(index + 1),
          }))}
          onChange={(team) => send({ choose_team: { seat: number, team } })}
          hint={t("teams.swap")}
        />
      )}
      {!mine && may("SEAT_BOT", number) && (
        <Choice
          label={t(seat.bot ? "seat.level" : "seat.giveBot")}
          value={seat.bot}
          options={bot_levels.map((value) => ({ value, label: botLevelName(value) }))}
          onChange={(bot) => send({ seat_bot: { seat: number, bot } })}
        />
      )}
      {mine && may("EDIT_SEAT", number) && (
        <form class="stack" onSubmit={submit}>
          <NameField label={t("name")} name={name} />
          <ColorPicker
            color={color}
            colors={colors}
            seats={game.seats.filter((other) => other !== seat)}
          />
          <Button kind="primary" type="submit" busy={busy}>
            {t("save")}
          </Button>
        </form>
      )}
      {open && !(amongStrangers(game) && mySeats(game).length) && (
        <form class="row lobby-form" onSubmit={submit}>
          <NameField
            label={t(amongStrangers(game) ? "yourName" : "sitter.here")}
            name={name}
            placeholder={t("name")}
          />
          <Button type="submit" busy={busy}>
            {t("seat.sit")}
          </Button>
        </form>
      )}
      <div class="actions">
        {may("LEAVE", number) && (
          <Button onClick={() => ask(() => leave(feed, game, seat))}>{t("seat.leave")}</Button>
        )}
        {!mine && may("OPEN_SEAT", number) && (
          <Button icon="person" onClick={() => ask(() => vacate(feed, seat, "open_seat"))}>
            {t(
              seat.bot
                ? "seat.openUp"
                : isInvitedByName(game, seat.player_id) && seat.invited
                  ? "seat.withdraw"
                  : "seat.removePlayer",
            )}
          </Button>
        )}
        {!mine && (may("REMOVE_SEAT", number) || otherRules) && (
          <Button
            icon="trash"
            onClick={() => ask(() => vacate(feed, seat, "remove_seat", otherRules))}
          >
            {t("seat.remove")}
          </Button>
        )}
      </div>
    </Sheet>
  );
}

interface ColorProps {
  color: Signal<Color>;
  colors: readonly Color[];
  seats: Seat[];
}

/** An open seat or a bot gives its colour up; another player does not. */
function ColorPicker({ color, colors, seats }: ColorProps) {
  const options = colors.map((value) => ({
    value,
    disabled: seats.some((seat) => seat.color === value && seat.kind === "SEAT_KIND_PLAYER"),
    label: (
      <span class="swatch">
        <Emblem color={value} size={28} />
        <span class="visually-hidden">{colorName(value)}</span>
      </span>
    ),
  }));
  return (
    <div class="swatches">
      <Choice
        label={t("color")}
        value={color.value}
        options={options}
        onChange={(value) => (color.value = value)}
      />
    </div>
  );
}
