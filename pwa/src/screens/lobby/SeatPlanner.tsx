import type { Signal } from "@preact/signals";
import type { GetOptionsResponse } from "../../api/types";
import { Emblem } from "../../board/armies/Emblem";
import { TeamMark } from "../../board/armies/TeamMark";
import { Button, IconButton } from "../../design/Button";
import { NameField } from "../../design/forms/NameField";
import { Select } from "../../design/forms/Select";
import { botLevel } from "../../features/quickGame/quickGame";
import { botLevelName, colorName } from "../../i18n/names";
import { teamCount } from "../../model/options";
import { type PlannedSeat, type Sitter, withSeat } from "./plan";
import { t } from "./text";

interface Props {
  seats: Signal<PlannedSeat[]>;
  myName: string;
  options: GetOptionsResponse;
  teamSize: number;
}

/** The seats of a new game. The first is the player's own. */
export function SeatPlanner({ seats, myName, options, teamSize }: Props) {
  const teams = teamCount(seats.value.length, teamSize);
  const army = (seat: PlannedSeat) => (
    <span class="planner-army">
      <Emblem color={seat.color} size={32} />
      <TeamMark team={teams && (seats.value.indexOf(seat) % teams) + 1} size={20} />
    </span>
  );
  const canSeat = (count: number) => options.modes.some((option) => option.seats === count);
  const [mine, ...others] = seats.value;
  const sitters: { value: Sitter; label: string }[] = [
    { value: "invited", label: t("sitter.invited") },
    { value: "here", label: t("sitter.here") },
    ...options.bot_levels.map((value) => ({
      value,
      label: t("bot", { level: botLevelName(value) }),
    })),
  ];
  const change = (seat: PlannedSeat, sitter: Sitter) => {
    if (sitter !== "invited" && sitter !== "here") botLevel.value = sitter;
    seats.value = seats.value.map((other) => (other === seat ? { ...seat, sitter } : other));
  };
  const add = (sitter: Sitter) => (seats.value = withSeat(seats.value, sitter, options.colors));
  return (
    <>
      <ul class="planner">
        {mine && (
          <li>
            {army(mine)}
            <NameField label={t("yourName")} name={mine.name} placeholder={myName} hideLabel />
            <span class="planner-you soft">{t("you")}</span>
          </li>
        )}
        {others.map((seat) => {
          const color = colorName(seat.color);
          return (
            <li key={seat.color}>
              {army(seat)}
              <Select
                label={t("sitter", { color })}
                value={seat.sitter}
                options={sitters}
                onChange={(sitter) => change(seat, sitter)}
                hideLabel
              />
              <IconButton
                icon="close"
                label={t("seat.removeNamed", { color })}
                disabled={!canSeat(seats.value.length - 1)}
                onClick={() => (seats.value = seats.value.filter((other) => other !== seat))}
              />
              {seat.sitter === "here" && (
                <NameField
                  label={t("nameOf", { color })}
                  name={seat.name}
                  placeholder={t("name")}
                  hideLabel
                />
              )}
            </li>
          );
        })}
      </ul>
      {canSeat(seats.value.length + 1) && (
        <div class="actions">
          <Button icon="plus" aria-label={t("add.friend")} onClick={() => add("invited")}>
            {t("friend")}
          </Button>
          <Button icon="plus" aria-label={t("add.bot")} onClick={() => add(botLevel.value)}>
            {t("aBot")}
          </Button>
        </div>
      )}
      {others.some((seat) => seat.sitter === "here") && <p class="hint">{t("sitter.here.hint")}</p>}
    </>
  );
}
