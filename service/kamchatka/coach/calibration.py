"""Under fog the model rates a guess as if it were the board, and is too sure of itself."""

from collections.abc import Callable
from math import log

import numpy as np
from numpy.typing import NDArray

from kamchatka.rules import HIDDEN, View
from kamchatka.rules.seats import side_of

Chances = NDArray[np.float64]
# Of `terms`. `python -m scripts.fit_fog_chances` prints them.
_WEIGHTS = (0.82, 0.49, -0.11, 0.15)
_SURE = 1e-6


def calibration_for(seen: View) -> Callable[[Chances], Chances]:
    """From the model's chances to the seat's. It keeps their order, and a game that is over."""
    if HIDDEN not in seen.owners:
        return lambda chances: chances

    def calibrated(chances: Chances) -> Chances:
        odds = np.exp(terms(seen, chances) @ _WEIGHTS)
        return np.where((chances > 0) & (chances < 1), odds / (1 + odds), chances)

    return calibrated


def terms(seen: View, chances: Chances) -> Chances:
    """For each chance: its log odds, those of an even share, the round's log, and 1."""
    sides = len({side_of(seen.seats, seat.number) for seat in seen.seats if seat.can_win})
    unsure = chances.clip(_SURE, 1 - _SURE)
    fixed = (-log(max(1, sides - 1)), log(seen.round), 1)
    return np.column_stack([np.log(unsure / (1 - unsure)), np.tile(fixed, (len(chances), 1))])
