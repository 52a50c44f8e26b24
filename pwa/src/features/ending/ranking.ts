import type { Board, Game, Move, Seat } from "../../api/types";
import { lossesOf, rollsOf } from "../../model/rolls";
import { bestFirst, type Score, scoreOf } from "./score";

export interface Standing extends Score {
  seat: Seat;
  /** Territories conquered in the whole game. */
  taken: number;
  /** Enemy troops that fell to its attacks. */
  defeated: number;
}

/** By place. Without places, as from release 1: winners, then by score, then who lasted longest. */
export function standingsOf(board: Board, game: Game, log: readonly Move[]): Standing[] {
  const rows = game.seats.map((seat) => ({
    seat,
    ...scoreOf(board, game, seat.number),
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
    .sort(
      (a, b) =>
        a.seat.place - b.seat.place || rank(b) - rank(a) || bestFirst(a, b) || b.lasted - a.lasted,
    );
}

export interface TeamStanding {
  team: number;
  rows: Standing[];
  /** Without the seats that resigned, which count for nobody. */
  total: Omit<Standing, "seat">;
}

/** The standings team by team, the winners first. A game without teams is one group, team 0. */
export function teamStandings(
  rows: readonly Standing[],
  winners: readonly number[],
): TeamStanding[] {
  const teams = [...new Set(rows.map(({ seat }) => seat.team ?? 0))].map((team) => {
    const members = rows.filter(({ seat }) => (seat.team ?? 0) === team);
    const sum = (figure: keyof TeamStanding["total"]) =>
      members.reduce((total, row) => total + (row.seat.resigned ? 0 : row[figure]), 0);
    const score = {
      capitals: sum("capitals"),
      territories: sum("territories"),
      troops: sum("troops"),
    };
    return {
      team,
      rows: members,
      total: { ...score, taken: sum("taken"), defeated: sum("defeated") },
    };
  });
  const won = ({ rows }: TeamStanding) =>
    Number(rows.some(({ seat }) => winners.includes(seat.number)));
  const place = ({ rows }: TeamStanding) => rows[0]?.seat.place ?? 0;
  return teams.sort(
    (a, b) => place(a) - place(b) || won(b) - won(a) || bestFirst(a.total, b.total),
  );
}
