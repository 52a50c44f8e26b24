"""From seats to sides. Arrays run over seats and then positions, as in the census."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from kamchatka.analysis.census import Array
from kamchatka.rules import Seat

# A seat's odds grow about as this power of its means, and allies add up their means.
_POWER = 2.5


class Sides:
    """Of seats that can still win. Without teams, each is a side by itself."""

    def __init__(self, seats: Sequence[Seat]) -> None:
        sides = np.array([seat.team or -seat.number for seat in seats])
        self.together: Array = (sides == sides[:, None]).astype("f")
        """Row s marks seat s and its allies."""
        self.has_allies = bool(self.together.sum() > len(seats))

    def total(self, by_seat: Array) -> Array:
        """For each seat, the sum over its side."""
        if not self.has_allies:
            return by_seat
        summed: Array = self.together @ by_seat.reshape(len(by_seat), -1)
        return summed.reshape(by_seat.shape)

    def scores(self, by_seat: Array, alive: Array) -> Array:
        """For each seat, the model's score of its side as a whole."""
        if not self.has_allies:
            return by_seat
        means = np.exp((by_seat - by_seat.max(0)) / _POWER) * alive
        pooled: Array = _POWER * np.log(self.total(means) + 1e-30)
        return pooled

    def chances(self, scores: Array, alive: Array) -> NDArray[np.float64]:
        """For each seat, its side's chance, from the scores of the sides."""
        living = np.where(self.total(alive) > 0, scores.astype(np.float64), -np.inf)
        odds = np.exp(living - living.max(0))
        chances: NDArray[np.float64] = odds / (odds / self.together.sum(1)[:, None]).sum(0)
        return chances
