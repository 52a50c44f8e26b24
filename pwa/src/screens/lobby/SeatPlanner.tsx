import { type Signal, useSignal } from "@preact/signals";
import { ensurePlayer } from "../../api/identity";
import type { Color, GetOptionsResponse } from "../../api/types";
import { Emblem } from "../../board/armies/Emblem";
import { TeamMark } from "../../board/armies/TeamMark";
import { Button, IconButton } from "../../design/Button";
import { NameField } from "../../design/forms/NameField";
import { Select } from "../../design/forms/Select";
import { attempt } from "../../design/toast";
import { onlyTheWorld } from "../../features/boards/ownBoards";
import { PlayerSheet } from "../../features/finding/PlayerSheet";
import { botLevel } from "../../features/quickGame/quickGame";
import { isolated } from "../../i18n/bidi";
import { botLevelName, colorName } from "../../i18n/names";
import { teamCount } from "../../model/options";
import { type PlannedSeat, type Sitter, withSeat } from "./plan";
import { allows, fitPlan, type Policy } from "./policy/policy";
import { t } from "./text";

interface Props {
  seats: Signal<PlannedSeat[]>;
  myName: string;
  options: GetOptionsResponse;
  teamSize: number;
  policy: Policy;
}

/** Choices of a seat's menu that are no sitter: to search for a guest, and the guest found. */
const [SEARCH, GUEST] = ["search", "guest"];

/** The seats of a new game. The first is the player's own, unless it only organises. */
export function SeatPlanner({ seats, myName, options, teamSize, policy }: Props) {
  const naming = useSignal<Color | undefined>(undefined);
  const plan = fitPlan(seats.value, policy);
  const teams = policy.rated ? 0 : teamCount(plan.length, teamSize);
  const army = (seat: PlannedSeat) => (
    <span class="planner-army">
      <Emblem color={seat.color} size={32} />
      <TeamMark team={teams && (plan.indexOf(seat) % teams) + 1} size={20} />
    </span>
  );
  const canSeat = (count: number) => options.modes.some((option) => option.seats === count);
  const mine = policy.organised ? undefined : plan[0];
  const others = plan.filter((seat) => seat !== mine);
  const sitters: { value: Sitter; label: string }[] = [
    { value: "invited", label: t(policy.listed ? "sitter.anyone" : "sitter.invited") },
    { value: "here", label: t("sitter.here") },
    ...options.bot_levels.map((value) => ({
      value,
      label: t("bot", { level: botLevelName(value) }),
    })),
  ].filter(({ value }) => allows(policy, value));
  // A server of release 1 has no other boards, and no invitations either.
  if (!onlyTheWorld.value) sitters.splice(1, 0, { value: SEARCH, label: t("sitter.named") });
  const set = (color: Color | undefined, change: Partial<PlannedSeat>) => {
    seats.value = seats.value.map((seat) => (seat.color === color ? { ...seat, ...change } : seat));
  };
  const search = async (color: Color) => {
    await ensurePlayer(seats.value[0]?.name.value.trim() || myName);
    naming.value = color;
  };
  const change = (seat: PlannedSeat, sitter: Sitter) => {
    if (sitter === GUEST) return;
    if (sitter === SEARCH) return void attempt(() => search(seat.color));
    if (sitter !== "invited" && sitter !== "here") botLevel.value = sitter;
    set(seat.color, { sitter, guest: undefined });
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
                value={seat.guest ? GUEST : seat.sitter}
                options={
                  seat.guest
                    ? [{ value: GUEST, label: isolated(seat.guest.name) }, ...sitters]
                    : sitters
                }
                onChange={(sitter) => change(seat, sitter)}
                hideLabel
              />
              <IconButton
                icon="close"
                label={t("seat.removeNamed", { color })}
                disabled={!canSeat(seats.value.length - 1)}
                onClick={() =>
                  (seats.value = seats.value.filter((other) => other.color !== seat.color))
                }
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
          {!policy.rated && (
            <Button icon="plus" aria-label={t("add.bot")} onClick={() => add(botLevel.value)}>
              {t("aBot")}
            </Button>
          )}
        </div>
      )}
      {others.some((seat) => seat.sitter === "here") && <p class="hint">{t("sitter.here.hint")}</p>}
      {naming.value && (
        <PlayerSheet
          asked={plan.flatMap(({ guest }) => guest?.player_id ?? [])}
          onPick={async (guest) => set(naming.value, { sitter: "invited", guest })}
          onClose={() => (naming.value = undefined)}
        />
      )}
    </>
  );
}
