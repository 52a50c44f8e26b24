/** Troops that are put down and not confirmed outlive a reload. */
import { effect, type ReadonlySignal, type Signal } from "@preact/signals";
import { mySeats } from "../../../api/identity";
import type { Game, Seat } from "../../../api/types";
import { stored } from "../../../platform/storage";
import { type Draft, EMPTY } from "../turn/interaction";

const MOST_KEPT = 10;

const kept = stored<{ occasion: string; placements: Draft["placements"] }[]>("placements", []);

/** Names one seat's one chance to place troops. Empty while the seat on view has none. */
function occasionOf(game: Game, me: Seat | undefined): string {
  const own = me && mySeats(game).includes(me) && game.legal?.place;
  return own ? [game.id, game.round, me.number, me.reserve, game.sets_traded].join() : "";
}

/** Stores what is picked, and gives it back to the same seat, until the result is called. */
export function keepPlacements(
  game: ReadonlySignal<Game>,
  me: ReadonlySignal<Seat | undefined>,
  picked: Signal<Draft>,
): () => void {
  let former = "";
  return effect(() => {
    const [occasion, { placements }] = [occasionOf(game.value, me.value), picked.value];
    const fresh = occasion !== former;
    former = occasion;
    if (!occasion) return;
    const own = kept.peek().find((each) => each.occasion === occasion);
    if (fresh && own) picked.value = { ...EMPTY, placements: own.placements };
    else if (own ? own.placements !== placements : placements.length > 0) {
      const others = kept.peek().filter((each) => each !== own);
      kept.value = placements.length
        ? [...others, { occasion, placements }].slice(-MOST_KEPT)
        : others;
    }
  });
}
