import type { Game, Move, Seat } from "../types";

/** A seat as it was at some time. An empty name matches any. */
export interface FormerSeat extends Pick<Seat, "number" | "name" | "player_id"> {
  time: number;
}

/** Who sat where, through a lobby in which seats are shuffled, renamed and removed. */
export class Seating {
  private readonly tables: { time: number; seats: readonly Seat[] }[] = [];

  constructor(
    game: Game,
    private readonly moves: readonly Move[],
  ) {
    for (const { phase, seats, time } of moves) {
      if (phase !== "PHASE_LOBBY") break;
      if (seats.length) this.tables.push({ time: Date.parse(time ?? ""), seats });
    }
    this.tables.push({ time: Infinity, seats: game.seats });
  }

  /** The seat as its table showed it at the time. */
  asItWas(former: FormerSeat): Seat | undefined {
    return this.tables[this.tableOf(former)]?.seats[former.number - 1];
  }

  /** Where that person sits now, if anywhere. */
  asItIs(former: FormerSeat): Seat | undefined {
    let seat = this.asItWas(former);
    let size = 0;
    for (const { seats } of this.tables.slice(this.tableOf(former))) {
      seat &&= successor(seat, seats, seats.length === size);
      size = seats.length;
    }
    // The person may have left and come back, or the lobby's moves may still be loading.
    const [namesake, another] = (this.tables.at(-1)?.seats ?? []).filter(
      ({ name, player_id }) => name === former.name && player_id === former.player_id,
    );
    return seat ?? (another ? undefined : namesake);
  }

  /** The team at that time of whoever has seat `number` now. 0 after resigning. */
  teamAt(number: number, time: number): number {
    const now = this.tables.at(-1)?.seats[number - 1];
    if (!now || (now.resigned && this.resignationTime(number) <= time)) return 0;
    const index = this.tables.findLastIndex((table) => table.time <= time);
    // Since the lobby's last table, nobody has changed seats or sides.
    if (index >= this.tables.length - 2) return now.team;
    const seats = this.tables[index]?.seats ?? [];
    return seats.find((seat) => this.asItIs({ ...seat, time })?.number === number)?.team ?? 0;
  }

  /** 0 while the move has yet to load, so that nothing is shown too soon. */
  private resignationTime(number: number): number {
    const move = this.moves.find(({ events }) =>
      events.some((event) => event.seat_resigned?.seat === number),
    );
    return Date.parse(move?.time ?? "") || 0;
  }

  private tableOf({ number, name, player_id, time }: FormerSeat): number {
    const fits = ({ seats }: { seats: readonly Seat[] }) => {
      const seat = seats[number - 1];
      return (
        !!seat && (!player_id || seat.player_id === player_id) && (!name || seat.name === name)
      );
    };
    const earlier = this.tables.findLastIndex((table) => table.time <= time && fits(table));
    return earlier < 0 ? this.tables.findIndex(fits) : earlier;
  }
}

/** A move either moves seats, which keep their names and colours, or edits them where they are. */
function successor(seat: Seat, after: readonly Seat[], sameSize: boolean): Seat | undefined {
  const held = after.filter(({ player_id }) => player_id === seat.player_id);
  return (
    held.find(({ name, color }) => name === seat.name && color === seat.color) ??
    held.find(({ number }) => sameSize && number === seat.number)
  );
}
