/** The votes that are open, as the viewer should see them. */
import type { Game, Seat } from "../../../api/types";
import { inGame } from "../../../model/seats";

function seatsNumbered(game: Game, numbers: readonly number[]): Seat[] {
  return game.seats.filter((seat) => numbers.includes(seat.number) && inGame(seat));
}

/** The viewer's own seat comes first, if there are votes against several. */
export function awayVote(game: Game, mine: readonly Seat[]) {
  const voted = (seat: Seat) => inGame(seat) && seat.away_votes.length > 0;
  const target = mine.find(voted) ?? game.seats.find(voted);
  if (!target) return undefined;
  const voters = game.seats.filter((seat) => target.away_votes.includes(seat.number));
  return { target, voters, own: mine.includes(target) };
}

/** One who has played on without agreeing has said no, and is not asked again. */
export function endVote(game: Game, mine: readonly Seat[]) {
  const agreed = game.seats.filter((seat) => seat.wants_end && inGame(seat));
  const missing = seatsNumbered(game, game.yet_to_agree);
  const asked = missing.find((seat) => mine.includes(seat) && seat.asked_to_end);
  const proposer = agreed.some((seat) => mine.includes(seat));
  return missing.length && (asked || proposer) ? { agreed, missing, asked } : undefined;
}
