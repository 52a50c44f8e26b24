"""Land round sites: ragged cells that meet where they have a border, with sea elsewhere."""

from random import Random

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from kamchatka.mapmaking.importing.shapes.labels import Labels, without_specks
from kamchatka.mapmaking.importing.shapes.sites import (
    Points,
    border_table,
    continent_table,
    distances,
)
from kamchatka.rules import Board

# In one unit of the sites. The other lengths are in those units.
_PIXELS = 24
_MOST_REACH = 2.6
# The water between cells without a border: in one continent, and in two.
_RIVER = 0.24
_STRAIT = 0.6
# No water comes nearer to a site than this.
_HEARTLAND = 0.3
# The length and height of each wave that bends the coasts and borders.
_WAVES = ((1.3, 0.17), (0.5, 0.08), (0.2, 0.035))
_MARGIN = 1.2


def cells_round(sites: Points, board: Board) -> Labels:
    borders = border_table(board)
    are_compatriots = continent_table(board)
    reaches = _reaches(sites, borders, are_compatriots)
    sites = sites - (sites - reaches[:, None]).min(axis=0) + _MARGIN
    far_corner = (sites + reaches[:, None]).max(axis=0) + _MARGIN
    width, height = np.ceil(far_corner * _PIXELS).astype(int).tolist()
    chance = Random(len(sites))
    x = np.arange(width) / _PIXELS + _noise(width, height, chance)
    y = np.arange(height)[:, None] / _PIXELS + _noise(width, height, chance)
    bays = 1 + 1.3 * _noise(width, height, chance)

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
        is_own = distance < np.minimum(nearest[square], reaches[place] * bays[square])
        labels[square][is_own] = place + 1
        nearest[square][is_own] = distance[is_own]
    # Water must leave the borders that there are, so it stops where a neighbour is nearer.
    to_neighbor = np.full((height, width), np.inf)
    for place in range(len(sites)):
        square, distance = distance_from(place)
        is_neighbor = np.append(False, borders[place])[labels[square]]
        is_neighbor &= distance < reaches[place] * bays[square]
        to_neighbor[square] = np.minimum(
            to_neighbor[square], np.where(is_neighbor, distance, np.inf)
        )
    for place in range(len(sites)):
        square, distance = distance_from(place)
        waters = np.where(are_compatriots[place], _RIVER, _STRAIT)
        waters[borders[place]] = waters[place] = -np.inf
        water = np.append(0, waters)[labels[square]] * bays[square]
        shore = np.minimum(nearest[square], reaches[place] * bays[square])
        is_flooded = distance < np.minimum(shore + water, to_neighbor[square] + _RIVER / 4)
        labels[square][is_flooded & (nearest[square] > _HEARTLAND)] = 0
    return without_specks(labels, most_pieces=1)


def _reaches(
    sites: Points, borders: NDArray[np.bool_], are_compatriots: NDArray[np.bool_]
) -> Points:
    """How far each cell spreads: enough to meet its near neighbours, but not those over the sea."""
    between = distances(sites)
    nearest = between.min(axis=1)
    tighter, looser = np.minimum(nearest, nearest[:, None]), np.maximum(nearest, nearest[:, None])
    at_home, abroad = np.minimum(2.1 * looser, 3 * tighter), 1.9 * tighter
    is_near = borders & (between <= np.where(are_compatriots, at_home, abroad))
    furthest = np.where(is_near, between, 0).max(axis=1)
    return np.clip(0.7 * furthest, 0.7, _MOST_REACH)  # type: ignore[no-any-return]


def _noise(width: int, height: int, chance: Random) -> Points:
    total = np.zeros((height, width))
    for length, strength in _WAVES:
        rows, columns = (int(side / (length * _PIXELS)) + 2 for side in (height, width))
        knots = np.array([chance.uniform(-1, 1) for _ in range(rows * columns)], np.float32)
        wave = Image.fromarray(knots.reshape(rows, columns))
        total += strength * np.asarray(wave.resize((width, height), Image.Resampling.BICUBIC))
    return total
