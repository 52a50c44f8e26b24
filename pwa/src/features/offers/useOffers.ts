import { serverNow } from "../../api/connection";
import { player } from "../../api/identity";
import type { Game, TableAction } from "../../api/types";
import { useNow } from "../../api/useNow";
import { isOffered, opensLater } from "../../model/offers";

type Action<Name = TableAction> = Name extends `TABLE_ACTION_${infer Short}` ? Short : never;

/** Whether this device's player may ask that of the table now, for `seat` if one is named. */
export type May = (action: Action, seat?: number) => boolean;

/** The component is drawn again when an offer's time comes, since no move tells of that. */
export function useOffers(game: Pick<Game, "offers"> | undefined): May {
  const offers = game?.offers ?? [];
  const id = player.value?.id ?? "";
  const now = serverNow();
  useNow(offers.some((offer) => opensLater(offer, now)));
  return (action, seat) =>
    isOffered(offers, { player: id, action: `TABLE_ACTION_${action}`, seat }, now);
}
