import type { Offer, Presence, TableAction } from "../api/types";

/** Whether the server would take the action from this player at `now`, for `seat` if one is named. */
export function isOffered(
  offers: readonly Offer[],
  wish: { player: string; action: TableAction; seat?: number },
  now: number,
): boolean {
  return offers.some(
    (offer) =>
      offer.action === wish.action &&
      offer.player_ids.includes(wish.player) &&
      (wish.seat === undefined || offer.seats.includes(wish.seat)) &&
      !opensLater(offer, now),
  );
}

export function opensLater({ open_time }: Offer, now: number): boolean {
  return open_time !== undefined && Date.parse(open_time) > now;
}

/** A lobby's offers to its guests open sooner once its host has been gone for long enough. */
export function withAbsentHost(offers: readonly Offer[], { start_time }: Presence): Offer[] {
  return offers.map((offer) =>
    start_time && opensLater(offer, Date.parse(start_time))
      ? { ...offer, open_time: start_time }
      : offer,
  );
}
