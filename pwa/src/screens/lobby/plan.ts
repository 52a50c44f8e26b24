import { type Signal, signal } from "@preact/signals";
import type { Color, SeatRequest, Sparse } from "../../api/types";
import type { BOT_LEVELS } from "../../model/options";

export const COLORS = [
  "COLOR_ORANGE",
  "COLOR_BLUE",
  "COLOR_GREEN",
  "COLOR_YELLOW",
  "COLOR_RED",
  "COLOR_PURPLE",
] as const satisfies Color[];

/** Someone to be invited, someone at this device, or a bot of that level. */
export type Sitter = "invited" | "here" | (typeof BOT_LEVELS)[number];

/** A seat of a game that does not exist yet. */
export interface PlannedSeat {
  sitter: Sitter;
  color: Color;
  name: Signal<string>;
}

export function withSeat(seats: readonly PlannedSeat[], sitter: Sitter): PlannedSeat[] {
  const color = COLORS.find((free) => seats.every((seat) => seat.color !== free));
  return color ? [...seats, { sitter, color, name: signal("") }] : [...seats];
}

export function seatRequest(seat: PlannedSeat, unnamed: string): Sparse<SeatRequest> {
  const { sitter, color, name } = seat;
  if (sitter === "invited") return { kind: "SEAT_KIND_OPEN", color };
  if (sitter === "here")
    return { kind: "SEAT_KIND_PLAYER", color, name: name.value.trim() || unnamed };
  return { kind: "SEAT_KIND_BOT", color, bot: sitter };
}
