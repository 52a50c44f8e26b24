import type { Seat, SeatRequest, Sparse } from "../../api/types";
import { colorName } from "../../i18n/names";

/** "me", "friend" or a bot's level. */
type Taker = string;

/** The seats of a game that plays on. Bots, and seats on one device, keep their names. */
export function forkSeats(
  seats: readonly Seat[],
  takerOf: (seat: Seat) => Taker,
): Sparse<SeatRequest>[] {
  const shared = seats.filter((seat) => takerOf(seat) === "me").length > 1;
  // The server gives a new bot the first free name, which would be that of a bot just replaced.
  const nameFreed = seats.some((seat) => seat.bot && ["me", "friend"].includes(takerOf(seat)));
  return seats.map((seat) => {
    const { color, name } = seat;
    const taker = takerOf(seat);
    if (taker === "me") return { kind: "SEAT_KIND_PLAYER", color, name: shared ? name : "" };
    if (taker === "friend") return { kind: "SEAT_KIND_OPEN", color };
    const newName = nameFreed ? colorName(color) : "";
    return { kind: "SEAT_KIND_BOT", bot: taker, color, name: seat.bot ? name : newName };
  });
}
