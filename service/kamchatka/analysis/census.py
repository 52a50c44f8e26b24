"""Counting many positions at once.

Arrays run over seats, then territories or continents, then positions, each where it applies.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from kamchatka.rules import Board
from kamchatka.rules.board import LEAST_INCOME

Array = NDArray[np.float32]


@dataclass(frozen=True, slots=True)
class Atlas:
    """A board as matrices."""

    borders: Array
    neighbors: NDArray[np.intp]
    """Row k has each territory's kth neighbour, or its last."""
    continents: Array
    gates: Array
    """The territories of each continent that can be attacked from outside."""
    surroundings: Array
    """Each continent with the territories that border on it."""
    bonuses: Array


@lru_cache(maxsize=8)
def atlas_of(board: Board) -> Atlas:
    def rows(masks: list[int]) -> Array:
        return np.array([[mask >> t & 1 for t in range(len(board.ids))] for mask in masks], "f")

    borders = rows(list(board.neighbor_masks))
    continents = rows([board.continent_masks[c.id] for c in board.continents])
    most = max(map(len, board.neighbors))
    return Atlas(
        borders,
        np.array([[n[min(k, len(n) - 1)] for n in board.neighbors] for k in range(most)]),
        continents,
        continents * np.sign((1 - continents) @ borders),
        np.sign(continents @ borders + continents),
        np.array([continent.bonus for continent in board.continents], "f"),
    )


class Census:
    def __init__(self, atlas: Atlas, seats: Array, owners: Array, troops: Array) -> None:
        self.owners = owners
        self.own: Array = (owners == seats[:, None, None]).astype("f")
        self.foreign = 1 - self.own
        self.armies = self.own * troops
        self.spare = self.armies - self.own
        # What it takes to conquer a territory and to leave a troop on it.
        self.cost = 0.85 * troops + 0.75
        self.land = self.own.sum(1)
        self.alive = np.sign(self.land)
        self.own_neighbors = atlas.borders @ self.own
        self.beside = np.minimum(self.own_neighbors, 1)
        self.front = self.own * (self.own_neighbors < atlas.borders.sum(1)[:, None])
        self.lacking = atlas.continents @ (self.foreign * self.cost)
        self.continents = (self.lacking == 0).astype("f")
        self.land_income = np.maximum(LEAST_INCOME, np.floor(self.land / 3))
        self.income = self.land_income + atlas.bonuses @ self.continents


def enough(power: Array, cost: Array) -> Array:
    """Roughly the chance that so many troops can do a job of that cost."""
    shortfall = np.minimum(cost / power, 100)
    cube = shortfall * shortfall * shortfall
    chance: Array = 1 / (1 + cube * cube)
    return chance


def earlier(by_seat: Array, combine: np.ufunc = np.maximum) -> Array:
    """For each seat, the values of the seats that move before it, combined."""
    combined = np.zeros_like(by_seat)
    for seat in range(1, len(by_seat)):
        combine(combined[seat - 1], by_seat[seat - 1], out=combined[seat])
    return combined
