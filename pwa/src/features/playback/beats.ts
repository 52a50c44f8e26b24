/** A move cut into what the eye can follow. */
import { coveredMove, seatsSeenBy } from "../../api/secrets";
import type { Board, DiceRolled, Move } from "../../api/types";
import { type Moment, momentsOf } from "../../model/moments";
import { advance, type Picture } from "../../model/picture";
import { lossesOf, rollsOf } from "../../model/rolls";
import { reducedMotion } from "../../platform/media";

export interface Beat {
  move: Move;
  before: Picture;
  /** What the board shows during the beat. */
  picture: Picture;
  /** The dice rolled so far. */
  rolls: readonly DiceRolled[];
  moments: readonly Moment[];
  /** It belongs to a turn played on this device. */
  own: boolean;
  /** False for the rolls that lead up to the end of a blitz. */
  final: boolean;
  /** How long it holds the screen, at the normal pace. */
  ms: number;
}

/** A longer blitz shows only some of its rolls, so that none takes a second. */
const MOST_ROLLS_SHOWN = 4;
const ROLL_MS = 180;
/** The queue shortens all beats alike, so this also keeps a moment longer than the rest. */
const MOMENT_MS = 1300;

export function beatsOf(board: Board, move: Move, before: Picture, own: boolean): Beat[] {
  const rolls = rollsOf(move);
  const shown = own && !reducedMotion.peek() ? Math.min(rolls.length - 1, MOST_ROLLS_SHOWN) : 0;
  const leading = Array.from({ length: Math.max(shown, 0) }, (_, index) => {
    const sofar = rolls.slice(0, Math.ceil(((index + 1) * (rolls.length - 1)) / shown));
    const picture = midBattle(board, before, sofar);
    return { move, before, picture, rolls: sofar, moments: [], own, final: false, ms: ROLL_MS };
  });
  const picture = advance(board, before, move);
  const moments = momentsOf(board, move, before, picture);
  const ms = moments.length > 0 && !own ? MOMENT_MS : lengthOf(move, before, own);
  return [...leading, { move, before, picture, rolls, moments, own, final: true, ms }];
}

/** The beat as a spectator would have it. The end of a game hides nothing. */
export function coveredBeat(beat: Beat): Beat {
  if (beat.picture.phase === "PHASE_FINISHED") return beat;
  const [before, picture] = [coveredPicture(beat.before), coveredPicture(beat.picture)];
  return { ...beat, move: coveredMove(beat.move), before, picture };
}

/** Names each field, since the picture may be a whole game. */
function coveredPicture(picture: Picture): Picture {
  const { version, owners, troops, phase, turn_seat, round, sets_traded } = picture;
  const seats = seatsSeenBy(picture, 0);
  return { version, owners, troops, seats, phase, turn_seat, round, sets_traded };
}

function midBattle(board: Board, before: Picture, rolls: readonly DiceRolled[]): Picture {
  const { attacker, defender } = lossesOf(rolls);
  const lost = (id: string | undefined) =>
    id === rolls[0]?.source ? attacker : id === rolls[0]?.target ? defender : 0;
  return {
    ...before,
    troops: before.troops.map((troops, index) => troops - lost(board.territories[index]?.id)),
  };
}

function lengthOf(move: Move, before: Picture, own: boolean): number {
  const has = (kind: keyof Move["events"][number]) => move.events.some((event) => event[kind]);
  if (has("game_ended")) return has("dice_rolled") ? 1100 : 300;
  // The player's own moves never make it wait, except to look at a new card.
  if (own) return has("card_drawn") ? 800 : 0;
  if (before.round === 0) return move.changes.length > 0 ? 160 : 0;
  if (has("cards_traded")) return 900;
  if (has("dice_rolled")) return 700;
  if (has("troops_placed")) return 450;
  if (has("troops_moved")) return before.phase === "PHASE_OCCUPY" ? 60 : 400;
  return 0;
}
