import type { Game, Move, Seat } from "../api/types";
import type { Land } from "./land";
import { lossesOf, rollsOf } from "./rolls";

export interface Standing {
  seat: Seat;
  held: number;
  /** Territories conquered in the whole game. */
  taken: number;
  /** Enemy troops that fell to its attacks. */
  defeated: number;
}

/** Winners first, then by what is held, then by who lasted longest. */
export function standingsOf(game: Game, land: Land, log: readonly Move[]): Standing[] {
  const rows = game.seats.map((seat) => ({
    seat,
    held: land.heldBy(seat.number).length,
    taken: 0,
    defeated: 0,
    lasted: log.length,
  }));
  log.forEach((move, index) => {
    const attacker = rows[(log[index - 1]?.turn_seat ?? 0) - 1];
    if (attacker) attacker.defeated += lossesOf(rollsOf(move)).defender;
    for (const event of move.events) {
      if (attacker && event.territory_conquered) attacker.taken++;
      const fallen = rows[(event.seat_eliminated?.seat ?? 0) - 1];
      if (fallen) fallen.lasted = index;
    }
  });
  const rank = ({ seat }: Standing) =>
    game.winners.includes(seat.number) ? 2 : seat.resigned ? 0 : 1;
  return rows
    .filter(({ seat }) => seat.kind !== "SEAT_KIND_NEUTRAL")
    .sort((a, b) => rank(b) - rank(a) || b.held - a.held || b.lasted - a.lasted);
}
