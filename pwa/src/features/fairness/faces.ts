import type { DiceRolled, Event, OpeningRolled } from "../../api/types";
import { drawer } from "./derivation";
import type { Flaw } from "./fault";

/** Rolls a game's dice again, event by event, and holds the log to them and to what they decide. */
export class Faces {
  /** How many dice have been rolled. */
  count = 0;

  private readonly openingDie: () => number;
  private readonly battleDie: () => number;
  private contenders: number[] = [];
  /** Who has the highest die of the opening roll that is under way. */
  private leaders?: number[];
  /** Who won the last opening roll, until the first turn. */
  private opener?: number;
  /** An opening roll is owed: one at the start, and with missions one more after the setup. */
  private openingDue = true;
  private fromPosition = false;
  private inPlay = false;

  constructor(seed: string, entropy: readonly string[]) {
    const die = (purpose: string) => {
      const draw = drawer(seed, entropy, purpose);
      return () => draw(6) + 1;
    };
    this.openingDie = die("opening");
    this.battleDie = die("dice");
  }

  follow(event: Event): Flaw | undefined {
    if (event.dice_rolled) return this.battle(event.dice_rolled);
    if (event.opening_rolled) return this.opening(event.opening_rolled);
    if (event.first_seat_chosen) return this.first(event.first_seat_chosen.seat);
    if (event.turn_started && !this.inPlay) return this.firstTurn(event.turn_started.seat);
    if (event.position_laid) this.fromPosition = true;
    if (event.mission_dealt && !event.mission_dealt.exchanged) this.openingDue = !this.inPlay;
    if (event.seat_resigned) {
      this.contenders = this.contenders.filter((seat) => seat !== event.seat_resigned?.seat);
    }
    if (event.seats_changed) {
      this.contenders = event.seats_changed.seats.flatMap(({ kind }, index) =>
        kind === "SEAT_KIND_NEUTRAL" ? [] : index + 1,
      );
    }
    return undefined;
  }

  private battle(roll: DiceRolled): Flaw | undefined {
    const { attack, defense } = roll;
    const throwOf = (side: number[]) => side.map(this.battleDie).sort((a, b) => b - a);
    const flaw = this.compare([...attack, ...defense], [...throwOf(attack), ...throwOf(defense)]);
    if (flaw) return flaw;
    const pairs = Math.min(attack.length, defense.length);
    const won = defense.filter((face, index) => (attack[index] ?? 0) > face).length;
    const [logged, due] = [
      [roll.attacker_losses, roll.defender_losses],
      [pairs - won, won],
    ];
    return same(logged, due) ? undefined : { kind: "losses", attack, defense, logged, due };
  }

  private opening({ seats, dice }: OpeningRolled): Flaw | undefined {
    const due = this.leaders ?? this.contenders;
    if (!this.openingDue || due.length < 2 || !same(seats, due)) return { kind: "opening" };
    this.leaders = seats.filter((_, index) => dice[index] === Math.max(...dice));
    return this.compare(dice, seats.map(this.openingDie));
  }

  private first(seat: number): Flaw | undefined {
    const earned = this.leaders ? same(this.leaders, [seat]) : this.fromPosition;
    if (this.leaders) this.opener = seat;
    this.leaders = undefined;
    this.openingDue = false;
    return earned ? undefined : { kind: "opening" };
  }

  private firstTurn(seat: number): Flaw | undefined {
    const { opener, openingDue } = this;
    this.inPlay = true;
    if (!opener) return this.fromPosition ? undefined : { kind: "opening" };
    const earned = seat === opener || !this.contenders.includes(opener);
    return earned && !openingDue ? undefined : { kind: "opening" };
  }

  private compare(logged: number[], due: number[]): Flaw | undefined {
    this.count += due.length;
    return same(logged, due) ? undefined : { kind: "roll", logged, due };
  }
}

export function same<T>(a: readonly T[], b: readonly T[]): boolean {
  return a.length === b.length && a.every((item, index) => item === b[index]);
}
