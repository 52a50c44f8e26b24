"""Land round sites: ragged cells that meet where they have a border, with sea where they have none."""

from random import Random

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from kamchatka.mapmaking.importing.shapes.labels import Labels, without_ponds, without_specks
from kamchatka.mapmaking.importing.shapes.sites import Points, border_table, distances
from kamchatka.rules import Board

# In one unit of the sites. The other lengths are in those units.
_PIXELS = 24
_MOST_REACH = 2.6
_STRAIT = 0.26
# The length and height of each wave that bends the coasts and borders.
_WAVES = ((1.3, 0.17), (0.5, 0.08), (0.2, 0.035))
_MARGIN = 0.6


def cells_round(sites: Points, board: Board) -> Labels:
    borders = border_table(board)
    reaches = _reaches(sites, borders)
    sites = sites - (sites - reaches[:, None]).min(axis=0) + _MARGIN
    far_corner = (sites + reaches[:, None]).max(axis=0) + _MARGIN
    width, height = np.ceil(far_corner * _PIXELS).astype(int).tolist()
    chance = Random(len(sites))
    x = np.arange(width) / _PIXELS + _noise(width, height, chance)
    y = np.arange(height)[:, None] / _PIXELS + _noise(width, height, chance)

    def distance_from(place: int) -> tuple[tuple[slice, slice], Points]:
        half = reaches[place] + _MARGIN
        left, top = ((sites[place] - half) * _PIXELS).astype(int).clip(0)
        right, bottom = ((sites[place] + half) * _PIXELS).astype(int)
        square = np.s_[top:bottom, left:right]
        return square, np.hypot(x[square] - sites[place, 0], y[square] - sites[place, 1])

    labels = np.zeros((height, width), np.uint8)
    nearest = np.full((height, width), np.inf)
    for place in range(len(sites)):
        square, distance = distance_from(place)
        is_own = distance < np.minimum(nearest[square], reaches[place])
        labels[square][is_own] = place + 1
        nearest[square][is_own] = distance[is_own]
    for place in range(len(sites)):
        square, distance = distance_from(place)
        is_stranger = np.array([False, *~borders[place]])
        is_stranger[place + 1] = False
        is_close = distance < np.minimum(nearest[square], reaches[place]) + _STRAIT
        labels[square][is_stranger[labels[square]] & is_close] = 0
    # However crowded it is, each territory keeps the ground under its site.
    for place, (column, row) in enumerate((sites * _PIXELS).astype(int)):
        if not (labels[row - 1 : row + 2, column - 1 : column + 2] == place + 1).all():
            labels[row - 1 : row + 2, column - 1 : column + 2] = place + 1
    return without_ponds(without_specks(labels))


def _reaches(sites: Points, borders: NDArray[np.bool_]) -> Points:
    """How far each cell spreads: enough to meet its near neighbours, but not those over the sea."""
    between = distances(sites)
    nearest = between.min(axis=1)
    is_near = borders & (between <= 2.1 * np.maximum(nearest, nearest[:, None]))
    furthest = np.where(is_near, between, 0).max(axis=1)
    return np.clip(0.68 * furthest, 0.7, _MOST_REACH)  # type: ignore[no-any-return]


def _noise(width: int, height: int, chance: Random) -> Points:
    total = np.zeros((height, width))
    for length, strength in _WAVES:
        rows, columns = (int(side / (length * _PIXELS)) + 2 for side in (height, width))
        knots = np.array([chance.uniform(-1, 1) for _ in range(rows * columns)], np.float32)
        wave = Image.fromarray(knots.reshape(rows, columns))
        total += strength * np.asarray(wave.resize((width, height), Image.Resampling.BICUBIC))
    return total
