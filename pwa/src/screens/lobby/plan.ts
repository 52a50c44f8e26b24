import { type Signal, signal } from "@preact/signals";
import type { Color, Opponent, SeatRequest, Sparse } from "../../api/types";

/** Someone to be invited, someone at this device, or a bot of that level. */
export type Sitter = "invited" | "here" | (string & {});

/** A seat of a game that does not exist yet. */
export interface PlannedSeat {
  sitter: Sitter;
  color: Color;
  name: Signal<string>;
  /** For whom an invited seat is kept. */
  guest?: Opponent;
}

export function withSeat(
  seats: readonly PlannedSeat[],
  sitter: Sitter,
  colors: readonly Color[],
): PlannedSeat[] {
  const color = colors.find((free) => seats.every((seat) => seat.color !== free));
  return color ? [...seats, { sitter, color, name: signal("") }] : [...seats];
}

/** Drops the last seats, or adds bots of that level, until there are `count`. */
export function resized(
  seats: readonly PlannedSeat[],
  count: number,
  level: string,
  colors: readonly Color[],
): PlannedSeat[] {
  let plan = seats.slice(0, count);
  for (let added = plan.length; added < count; added++) plan = withSeat(plan, level, colors);
  return plan;
}

export function seatRequest(seat: PlannedSeat, unnamed: string): Sparse<SeatRequest> {
  const { sitter, color, name, guest } = seat;
  if (sitter === "invited") return { kind: "SEAT_KIND_OPEN", color, player_id: guest?.player_id };
  if (sitter === "here")
    return { kind: "SEAT_KIND_PLAYER", color, name: name.value.trim() || unnamed };
  return { kind: "SEAT_KIND_BOT", color, bot: sitter };
}
