"""Counting many positions at once.

Arrays run over armies, then territories or continents, then positions, each where it applies.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from kamchatka.bots.geography import regions_of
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
    bonuses: Array


@lru_cache(maxsize=8)
def atlas_of(board: Board) -> Atlas:
    def rows(groups: list[tuple[int, ...]]) -> Array:
        return np.array([[t in group for t in range(len(board.ids))] for group in groups], "f")

    regions, most = regions_of(board), max(map(len, board.neighbors))
    return Atlas(
        rows(list(board.neighbors)),
        np.array([[n[min(k, len(n) - 1)] for n in board.neighbors] for k in range(most)]),
        rows([region.territories for region in regions]),
        rows([region.gates for region in regions]),
        np.array([region.bonus for region in regions], "f"),
    )


class Census:
    def __init__(self, atlas: Atlas, seats: Array, owners: Array, troops: Array) -> None:
        self.troops = troops
        self.own: Array = (owners == seats[:, None, None]).astype("f")
        self.foreign = 1 - self.own
        self.armies = self.own * troops
        self.spare = self.armies - self.own
        # What it takes to conquer a territory and to leave a troop on it.
        self.cost = 0.85 * troops + 0.75
        self.land = self.own.sum(1)
        self.own_neighbors = atlas.borders @ self.own
        self.lacking = atlas.continents @ (self.foreign * self.cost)
        self.continents = (self.lacking == 0).astype("f")
        self.land_income = np.maximum(LEAST_INCOME, np.floor(self.land / 3))
        self.income = self.land_income + atlas.bonuses @ self.continents
