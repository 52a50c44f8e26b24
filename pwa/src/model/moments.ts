import type { Board, Move } from "../api/types";
import { Land } from "./land";
import type { Picture } from "./picture";

/** What makes a conquest more than one territory. It holds no secret. */
export type Moment =
  | { kind: "eliminated"; seat: number; by: number; cards: number }
  | { kind: "capital"; seat: number; territory: string }
  | { kind: "won" | "lost"; seat: number; continent: string; bonus: number };

/** The weightiest first. */
export function momentsOf(board: Board, move: Move, before: Picture, after: Picture): Moment[] {
  const territory = move.events.find((each) => each.territory_conquered)?.territory_conquered
    ?.target;
  // Not read off the board, where the conquest may lie in the fog.
  const by = before.turn_seat;
  const moments: Moment[] = [];
  const fallen = move.events.find((each) => each.seat_eliminated)?.seat_eliminated;
  if (fallen?.by_seat) {
    moments.push({ kind: "eliminated", seat: fallen.seat, by, cards: fallen.card_count });
  }
  if (!territory) return moments;
  const [then, now] = [new Land(board, before), new Land(board, after)];
  const loser = then.owner(territory);
  if (after.seats.some(({ capital }) => capital === territory)) {
    moments.push({ kind: "capital", seat: by, territory });
  }
  // A seat that takes no turns has no bonus to lose.
  const { kind, resigned } = before.seats[loser - 1] ?? {};
  const paid = !then.inFog(territory) && kind !== "SEAT_KIND_NEUTRAL" && !resigned;
  for (const { id: continent, bonus } of board.continents) {
    const within = now.within(continent);
    if (!within.includes(territory)) continue;
    const holds = (land: Land, seat: number) => within.every((id) => land.owner(id) === seat);
    if (holds(now, by)) moments.push({ kind: "won", seat: by, continent, bonus });
    if (paid && holds(then, loser)) moments.push({ kind: "lost", seat: loser, continent, bonus });
  }
  return moments;
}
