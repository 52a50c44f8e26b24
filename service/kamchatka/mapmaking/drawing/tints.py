"""A tint for each continent, unlike those of the continents that it is seen beside."""

from collections.abc import Mapping, Sequence

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from kamchatka.boards.drawing import TINTS
from kamchatka.rules import Board

_WITHIN_SIGHT = 150


def tints(board: Board, lands: Sequence[BaseGeometry], given: Mapping[str, int]) -> list[int]:
    clashes = _clashes(board, lands)
    chosen = np.array([given.get(continent.id, -1) for continent in board.continents])
    while (chosen < 0).any():
        costs = clashes @ (chosen[:, None] == np.arange(TINTS))
        # The continent with the fewest tints left to it chooses next.
        urgency = (costs >= 1).sum(axis=1) + (clashes >= 1).mean(axis=1)
        continent = np.where(chosen < 0, urgency, -1).argmax()
        chosen[continent] = costs[continent].argmin()
    return [int(tint) for tint in chosen]


def _clashes(board: Board, lands: Sequence[BaseGeometry]) -> np.ndarray:
    """How bad it is for two continents to look alike. It is a little bad for any two."""
    clashes = np.full((len(lands), len(lands)), 1e-5)
    rough = shapely.simplify(lands, 4)
    tree = shapely.STRtree(rough)
    clashes[tuple(tree.query(rough, "dwithin", _WITHIN_SIGHT))] += 0.005
    order = {continent.id: i for i, continent in enumerate(board.continents)}
    homes = [order[territory.continent] for territory in board.territories]
    for home, neighbors in zip(homes, board.neighbors, strict=True):
        for neighbor in neighbors:
            clashes[home, homes[neighbor]] = clashes[homes[neighbor], home] = 1
    clashes[tuple(tree.query(rough, "dwithin", 10))] += 100
    np.fill_diagonal(clashes, 0)
    return clashes
