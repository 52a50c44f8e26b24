import type { Seat } from "../api/types";

/** A release-1 server, and the copies stored from it, give a seat no team. */
export type Member = Partial<Pick<Seat, "team" | "resigned">>;

/** From 1, or 0 for none. A seat that has resigned has left its team. */
export function teamOf(seat: Member | undefined): number {
  return (!seat?.resigned && seat?.team) || 0;
}

/** Whether two seats, by number, are on one team. A seat is not its own ally. */
export function areAllies(seats: readonly Member[], one: number, other: number): boolean {
  const team = teamOf(seats[one - 1]);
  return team > 0 && one !== other && team === teamOf(seats[other - 1]);
}

export function alliesOf(seats: readonly Seat[], number: number): Seat[] {
  return seats.filter((seat) => areAllies(seats, number, seat.number));
}

/** The seats team by team, and otherwise in their order. One that has resigned keeps its place. */
export function byTeam(seats: readonly Seat[]): Seat[] {
  return [...seats].sort((a, b) => (a.team ?? 0) - (b.team ?? 0));
}

/** Each team's seats, or each seat alone. A seat that has resigned is on no side. */
export function sidesOf(seats: readonly Seat[]): Seat[][] {
  return byTeam(seats)
    .filter((seat) => !seat.resigned)
    .map((seat) => [seat, ...alliesOf(seats, seat.number)])
    .filter((side) => side.every(({ number }) => number >= (side[0]?.number ?? 0)));
}
