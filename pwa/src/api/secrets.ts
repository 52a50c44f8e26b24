/** What a device that holds several seats must keep from each of their players. */
import type { Event, Game, Move, Seat } from "./types";

/** What a number is when the fog hides it. A hidden territory has no name instead. */
export const HIDDEN = -1;

/** Whether each seat sees a board of its own. */
export function isUnderFog({ rules, phase }: Pick<Game, "rules" | "phase">): boolean {
  return !!rules?.fog && phase !== "PHASE_LOBBY" && phase !== "PHASE_FINISHED";
}

/** The seats without the secrets of any but `viewer`. */
export function seatsSeenBy(
  { seats, round }: Pick<Game, "seats" | "round">,
  viewer: number,
): Seat[] {
  return seats.map((seat) =>
    seat.number === viewer
      ? seat
      : { ...seat, cards: [], mission: undefined, capital: round > 0 ? seat.capital : "" },
  );
}

/** The game as a spectator gets it. A finished game hides nothing. */
export function covered(game: Game): Game {
  const seats = game.phase === "PHASE_FINISHED" ? game.seats : seatsSeenBy(game, 0);
  const shown = { ...game, seats, legal: undefined, progress: [], viewer_seat: 0 };
  if (!isUnderFog(game)) return shown;
  const [owners, troops] = [hidden(game.owners), hidden(game.troops)];
  return { ...shown, owners, troops, seats: fogged(seats), battle: undefined, card_earned: false };
}

/** Covers the moves of that game, whose rules say whether the board is a secret too. */
export function coverFor({ rules }: Pick<Game, "rules">): (move: Move) => Move {
  return rules?.fog ? (move) => foggedMove(coveredMove(move)) : coveredMove;
}

/** The move as a spectator gets it before the end. */
export function coveredMove({ command, server_command, ...move }: Move): Move {
  return { ...move, seats: seatsSeenBy(move, 0), events: move.events.flatMap(coveredEvent) };
}

function coveredEvent(event: Event): Event | [] {
  const { card_drawn, capital_chosen, holdings_given, seat_eliminated } = event;
  if (event.mission_dealt) return [];
  if (card_drawn) return { card_drawn: { ...card_drawn, card: "" } };
  if (capital_chosen) return { capital_chosen: { ...capital_chosen, territory: "" } };
  if (seat_eliminated) return { seat_eliminated: { ...seat_eliminated, cards: [] } };
  if (holdings_given) {
    return { holdings_given: { ...holdings_given, cards: [], mission: undefined } };
  }
  return event;
}

function hidden(numbers: readonly number[]): number[] {
  return numbers.map(() => HIDDEN);
}

function fogged(seats: readonly Seat[]): Seat[] {
  return seats.map((seat) => ({ ...seat, income: HIDDEN, reserve: HIDDEN }));
}

function foggedMove(move: Move): Move {
  if (move.phase === "PHASE_LOBBY") return move;
  // The first board changes every territory. Later, even the names would tell what a seat saw.
  const first = move.events.some((event) => event.territories_dealt ?? event.position_laid);
  const changes = (first ? move.changes : []).map(({ territory }) => ({
    territory,
    owner: HIDDEN,
    troops: HIDDEN,
  }));
  return { ...move, changes, seats: fogged(move.seats), events: move.events.flatMap(foggedEvent) };
}

function foggedEvent(event: Event): Event | [] {
  const { turn_started: turn, cards_traded: trade, phase_changed: step } = event;
  const { territories_dealt: deal, position_laid: laid } = event;
  if (turn) return { turn_started: { ...turn, troops: HIDDEN, continents: [] } };
  if (trade) return { cards_traded: { ...trade, bonus_territory: "" } };
  if (step) return { phase_changed: { ...step, battle: undefined } };
  if (deal) return { territories_dealt: { owners: hidden(deal.owners) } };
  if (laid) {
    return { position_laid: { ...laid, owners: hidden(laid.owners), troops: hidden(laid.troops) } };
  }
  const { troops_placed, attack_declared, dice_rolled, territory_conquered, troops_moved } = event;
  const onBoard = troops_placed ?? attack_declared ?? dice_rolled ?? territory_conquered;
  return (onBoard ?? troops_moved) ? [] : event;
}

type Table = { seats: readonly Seat[]; imported: boolean };

export function seatsOf(game: Table, playerId = ""): Seat[] {
  return playerId && !game.imported ? game.seats.filter((seat) => seat.player_id === playerId) : [];
}

/** Whether the player holds several seats, and so passes its device round. */
export function isShared(game: Table, playerId = ""): boolean {
  return seatsOf(game, playerId).length > 1;
}
