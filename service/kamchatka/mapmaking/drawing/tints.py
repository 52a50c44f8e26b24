"""A tint for each continent, unlike those of the continents that it is seen beside."""

from collections.abc import Iterable, Mapping

import numpy as np

from kamchatka.boards.drawing import TINTS
from kamchatka.mapmaking.drawing.geometry import Points, distances
from kamchatka.mapmaking.drawing.outlines import Pair
from kamchatka.rules import Board

# How bad it is for two continents to look alike, by how their territories lie to each other.
_ANYWHERE, _WITHIN_SIGHT, _BORDERING, _TOUCHING = 1e-5, 0.005, 1, 100
_SIGHT = 300


def tints(
    board: Board, badges: Points, touching: Iterable[Pair], given: Mapping[str, int]
) -> list[int]:
    clashes = _clashes(board, badges, touching)
    chosen = np.array([given.get(continent.id, -1) for continent in board.continents])
    while (chosen < 0).any():
        costs = clashes @ (chosen[:, None] == np.arange(TINTS))
        # The continent with the fewest tints left to it chooses next.
        urgency = (costs >= _BORDERING).sum(axis=1) + (clashes >= _BORDERING).mean(axis=1)
        continent = np.where(chosen < 0, urgency, -1).argmax()
        chosen[continent] = costs[continent].argmin()
    return [int(tint) for tint in chosen]


def _clashes(board: Board, badges: Points, touching: Iterable[Pair]) -> Points:
    order = {continent.id: i for i, continent in enumerate(board.continents)}
    homes = np.array([order[territory.continent] for territory in board.territories])
    clashes = np.full((len(order), len(order)), _ANYWHERE)
    for cost, pairs in (
        (_WITHIN_SIGHT, np.argwhere(distances(badges, badges) < _SIGHT)),
        (_BORDERING, [(a, b) for a, targets in enumerate(board.neighbors) for b in targets]),
        (_TOUCHING, list(touching)),
    ):
        these, those = homes[np.array(pairs, dtype=int).reshape(-1, 2)].T
        clashes[these, those] = clashes[those, these] = cost
    np.fill_diagonal(clashes, 0)
    return clashes
