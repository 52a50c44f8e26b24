"""Counting many positions at once.

Arrays run over seats, then territories or continents, then positions, each where it applies.
"""

from dataclasses import dataclass
from functools import lru_cache
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from kamchatka.rules import Board
from kamchatka.rules.board import CLASSIC_SIZE, LEAST_INCOME

Array = NDArray[np.float32]
_Number = TypeVar("_Number", np.float32, np.int16)

# As the cost of an ally's territory, which keeps a seat from the continent whatever it spends.
_OUT_OF_REACH = 1e6


@dataclass(frozen=True, slots=True)
class Atlas:
    """A board as matrices."""

    exits: Array
    """Row t marks the territories that t can attack."""
    entries: Array
    """Row t marks those that can attack t."""
    attackers: list[NDArray[np.intp]]
    """Row k has the kth attacker of each territory that has so many, the most attacked first."""
    places: NDArray[np.intp]
    """Each territory's place in those rows."""
    continents: Array
    gates: Array
    """The territories of each continent that can be attacked from outside."""
    surroundings: Array
    """Each continent with the territories that can attack it."""
    bonuses: Array
    one_way: bool

    def best_of_attackers(self, values: NDArray[_Number]) -> NDArray[_Number]:
        """For each territory, the highest value among those that can attack it."""
        best = values.take(self.attackers[0], axis=1)
        for row in self.attackers[1:]:
            so_far = best[:, : len(row)]
            np.maximum(so_far, values.take(row, axis=1), out=so_far)
        return best.take(self.places, axis=1)


@lru_cache(maxsize=8)
def atlas_of(board: Board) -> Atlas:
    def rows(masks: list[int]) -> Array:
        return np.array([[mask >> t & 1 for t in range(len(board.ids))] for mask in masks], "f")

    exits, entries = rows(list(board.neighbor_masks)), rows(list(board.attacker_masks))
    continents = rows([board.continent_masks[c.id] for c in board.continents])
    order = np.argsort(-entries.sum(1))
    attackers = [board.attackers[t] for t in order]
    return Atlas(
        exits,
        entries,
        [np.array([a[k] for a in attackers if k < len(a)]) for k in range(len(attackers[0]))],
        np.argsort(order),
        continents,
        continents * np.sign((1 - continents) @ exits),
        np.sign(continents @ entries + continents),
        np.array([continent.bonus for continent in board.continents], "f"),
        board.has_one_way_borders,
    )


class Census:
    def __init__(
        self,
        atlas: Atlas,
        seats: Array,
        owners: Array,
        troops: Array,
        together: Array | None = None,
    ) -> None:
        """Row s of `together` marks seat s and its allies, if any seat has one."""
        self.owners = owners
        self.own: Array = (owners == seats[:, None, None]).astype("f")
        self.friendly = self.own if together is None else np.tensordot(together, self.own, 1)
        self.foreign = 1 - self.friendly
        self.armies = self.own * troops
        self.spare = self.armies - self.own
        # What it takes to conquer a territory and to leave a troop on it.
        self.cost = 0.85 * troops + 0.75
        self.land = self.own.sum(1)
        self.alive = np.sign(self.land)
        # Of each seat's territories, how many reach a territory, and whether any does.
        self.own_neighbors = atlas.entries @ self.own
        self.beside = np.minimum(self.own_neighbors, 1)
        # Where a seat can be attacked, and where it can attack from.
        friends = self.own_neighbors if together is None else atlas.entries @ self.friendly
        self.front = self.own * (friends < atlas.entries.sum(1)[:, None])
        self.bases = self.own * (atlas.exits @ self.foreign > 0) if atlas.one_way else self.front
        self.lacking = atlas.continents @ (self.foreign * self.cost)
        if together is not None:
            self.lacking += _OUT_OF_REACH * (atlas.continents @ (self.friendly - self.own))
        self.continents = (self.lacking == 0).astype("f")
        self.land_income = np.maximum(LEAST_INCOME, np.floor(self.land / 3))
        self.income = self.land_income + atlas.bonuses @ self.continents


def relative_size(board: Board) -> float:
    """The models learned on the classic board, so they are told counts as if on one of its size."""
    return len(board.territories) / CLASSIC_SIZE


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
