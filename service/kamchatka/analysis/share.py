"""What a win by share adds to a side's score, since the first model has never seen one."""

import numpy as np

from kamchatka.analysis.census import Array
from kamchatka.analysis.land_grab import LandGrab
from kamchatka.analysis.sides import Sides
from kamchatka.rules import Seat, View

# Each foresees a turn with so many times the usual losses for the attacker.
_TOLLS = {"even": 1.0, "timid": 2.5}
FEATURES = (
    *("score", "score_near_end", "held", "nearly_there"),
    *(f"{toll}_reach_{when}" for toll in _TOLLS for when in ("now", "later")),
)


def features(view: View, seats: list[Seat], scores: Array) -> Array:
    """By seat and feature, the same for allies. Seats are in the order of play, as are `scores`."""
    sides, needed = Sides(seats), view.territories_to_win
    land = np.array([view.owners.count(seat.number) for seat in seats], "f")
    side_land = sides.total(land)
    held, in_turn = side_land / needed, sides.together[0]
    rows = [scores, scores * held.max() ** 4, held, held**4]
    for toll in _TOLLS.values():
        after = np.array([_land_after_turn(view, seat, toll) for seat in seats], "f")
        reach = 0.5 + 0.5 * np.tanh((side_land + after - land - needed + 0.5) / 2)
        rows += [in_turn * reach[0], (sides.together[:, 1:] * reach[1:]).max(1)]
    return np.array(rows, "f").T


def _land_after_turn(view: View, seat: Seat, toll: float) -> int:
    grab = LandGrab(view, toll)
    grab.play(seat, for_capitals=False)
    return grab.owners.count(seat.number)
