/** Games and moves for tests, stated in a line or two. */
import world from "../../../service/kamchatka/boards/built_in/world.json";
import "../api/drawings/world.fixture";
import type { Board, Event, Game, Legal, Move, Seat, Sparse } from "../api/types";
import { Land } from "./land";

export const board = world as unknown as Board;

export function seat(number: number, more: Partial<Seat> = {}): Seat {
  const name = ["Ada", "Bo", "Cy"][number - 1];
  return { number, name, kind: "SEAT_KIND_PLAYER", capital: "", ...more } as Seat;
}

/** Seats 1 and 2 hold what is named, as in "peru:3 brazil:1". Seat 3 has a troop on all the rest. */
export function position(first: string, second = "", more: Partial<Game> = {}) {
  const owners = board.territories.map(() => 3);
  const troops = board.territories.map(() => 1);
  const land = new Land(board, { owners, troops });
  for (const [index, holdings] of [first, second].entries()) {
    for (const [, id = "", count] of holdings.matchAll(/(\w+):(\d+)/g)) {
      owners[land.index(id)] = index + 1;
      troops[land.index(id)] = Number(count);
    }
  }
  const turn = { version: 10, round: 1, turn_seat: 1, viewer_seat: 1, waiting_for: [1] };
  const seats = [seat(1), seat(2), seat(3)];
  return { land, game: { ...turn, phase: "PHASE_ATTACK", owners, troops, seats, ...more } as Game };
}

export function legal(options: Partial<Legal>): Legal {
  const lists = { claim: [], capitals: [], trades: [], attacks: [], fortifications: [] };
  return { ...lists, defend_dice: 0, occupy_troops: 0, ...options } as Legal;
}

export function move(events: Sparse<Event>[], more: Partial<Move> = {}): Move {
  const after = { version: 11, round: 1, turn_seat: 1, phase: "PHASE_ATTACK" };
  return { ...after, seat: 1, changes: [], seats: [], events, ...more } as Move;
}

export function roll(
  source: string,
  target: string,
  attacker_losses: number,
  defender_losses: number,
) {
  const dice = { attack: [6, 5, 4], defense: [3, 2] };
  return { dice_rolled: { source, target, ...dice, attacker_losses, defender_losses } };
}

/** The game as seat 1 sees it under fog. With `teams`, seat 2 is its ally. */
export function inFog(first: string, second = "", teams = false) {
  const { land, game } = position(first, second);
  const own = [...land.heldBy(1), ...(teams ? land.heldBy(2) : [])];
  const sight = own.flatMap((id) => [id, ...land.neighbors(id)]).map((id) => land.index(id));
  const seen = (numbers: number[]) => numbers.map((n, index) => (sight.includes(index) ? n : -1));
  const seats = [1, 2, 3].map((number) => {
    const friend = number === 1 || (teams && number === 2);
    return seat(number, { income: friend ? 3 : -1, team: teams ? (friend ? 1 : 2) : 0 });
  });
  const foggy = { ...game, seats, owners: seen(game.owners), troops: seen(game.troops) };
  return { land: new Land(board, foggy), game: foggy };
}
