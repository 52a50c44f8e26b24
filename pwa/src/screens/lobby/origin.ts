import { useEffect, useState } from "preact/hooks";
import { call } from "../../api/call";
import type { Game, Seat } from "../../api/types";
import { noteNames } from "../../i18n/people";

/** Who had each army in the game that this one plays on from. None, if that game is gone. */
export function useFormerSeats({ from_position, origin_game_id }: Game): readonly Seat[] {
  const [seats, setSeats] = useState<readonly Seat[]>([]);
  useEffect(() => {
    if (!from_position || !origin_game_id) return;
    call("GetGame", { game_id: origin_game_id }, { anonymous: true }).then(
      ({ game }) => {
        noteNames(game.seats);
        setSeats(game.seats);
      },
      () => undefined,
    );
  }, [from_position, origin_game_id]);
  return seats;
}
