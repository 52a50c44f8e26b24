"""Where each territory goes on a map without a picture."""

from collections import Counter
from math import pi, sqrt

import numpy as np
from numpy.typing import NDArray

from kamchatka.rules import Board

Points = NDArray[np.float64]

GOLDEN_ANGLE = pi * (3 - sqrt(5))
# In units of the usual distance from a site to the nearest other.
_LEAST_DISTANCE = 0.8
# A point that is this many times further from the middle than most is a slip of the hand.
_ASTRAY = 8


def sites_for(board: Board, points: list[tuple[int, int] | None]) -> Points:
    """The map's points, moved apart and scaled so that near ones are about 1 from each other.

    If the points say too little, the borders decide.
    """
    borders = border_table(board)
    sites = np.array([point or (0, 0) for point in points], float)
    uses = Counter(points)
    is_known = np.array([point is not None and uses[point] <= 2 for point in points])
    if is_known.any():
        off_centre = np.hypot(*(sites - np.median(sites[is_known], axis=0)).T)
        is_known &= off_centre <= _ASTRAY * np.quantile(off_centre[is_known], 0.75)
    if is_known.mean() < 0.5 or _are_in_line(sites[is_known]):
        sites = _laid_out(borders, continent_table(board))
    else:
        sites = _among_neighbors(sites, is_known, borders)
    # Clusters that are far apart must not make the map huge.
    spacing = max(
        float(np.median(distances(sites).min(axis=1))),
        float(np.ptp(sites, axis=0).max()) / (4 * sqrt(len(sites))),
    )
    return _apart(sites / spacing)


def border_table(board: Board) -> NDArray[np.bool_]:
    """Whether two territories have a border, either way."""
    table = np.zeros((len(board.territories),) * 2, bool)
    for source, targets in enumerate(board.neighbors):
        table[source, list(targets)] = True
    return table | table.T


def continent_table(board: Board) -> NDArray[np.bool_]:
    """Whether two territories are in one continent."""
    homes = np.array([territory.continent for territory in board.territories])
    return np.asarray(homes[:, None] == homes)


def distances(sites: Points) -> Points:
    """Between each two. From a site to itself it is infinite."""
    x, y = sites.T
    table: Points = np.sqrt((x[:, None] - x) ** 2 + (y[:, None] - y) ** 2)
    np.fill_diagonal(table, np.inf)
    return table


def _are_in_line(sites: Points) -> bool:
    x, y = (sites - sites.mean(axis=0)).T
    xx, yy, xy = (x * x).sum(), (y * y).sum(), (x * y).sum()
    return bool(xx * yy - xy**2 <= 0.001 * (xx + yy) ** 2)


def _among_neighbors(
    sites: Points, is_known: NDArray[np.bool_], borders: NDArray[np.bool_]
) -> Points:
    sites = np.where(is_known[:, None], sites, sites[is_known].mean(axis=0))
    for place in np.tile(np.flatnonzero(~is_known), 10):
        sites[place] = sites[borders[place]].mean(axis=0)
    return np.asarray(sites)


def _laid_out(borders: NDArray[np.bool_], are_compatriots: NDArray[np.bool_]) -> Points:
    """Stress majorization: sites are about as far apart as there are borders between them."""
    # A border between continents counts for more, which keeps each continent together.
    hops = np.where(borders, np.where(are_compatriots, 1.0, 1.7), np.inf)
    np.fill_diagonal(hops, 0)
    for via in range(len(hops)):
        hops = np.minimum(hops, hops[:, via, None] + hops[via])
    # It starts from two axes, each between two territories that are far apart.
    west = hops[0].argmax()
    east = hops[west].argmax()
    north = np.minimum(hops[west], hops[east]).argmax()
    south = (hops[north] + np.minimum(hops[west], hops[east])).argmax()
    sites: Points = np.column_stack([hops[west] - hops[east], hops[north] - hops[south]]) / 2
    sites += _nudges(len(sites))
    weights = np.divide(1, hops**2, out=np.zeros_like(hops), where=hops > 0)
    for _ in range(120):
        pull = weights * (hops / np.maximum(distances(sites), 1e-9) - 1)
        sites = sites + _away(sites, pull) / weights.sum(axis=1)[:, None]
    return sites


def _apart(sites: Points) -> Points:
    sites = sites + _nudges(len(sites)) / 10
    for _ in range(500):
        between = np.maximum(distances(sites), 1e-9)
        if between.min() > 0.95 * _LEAST_DISTANCE:
            break
        sites = sites + _away(sites, np.maximum(_LEAST_DISTANCE / between - 1, 0) / 2)
    return sites


def _away(sites: Points, strengths: Points) -> Points:
    """For each site, the sum of the steps to it from the others, each times its strength."""
    return np.column_stack([(strengths * (axis[:, None] - axis)).sum(axis=1) for axis in sites.T])


def _nudges(count: int) -> Points:
    """Small steps, no two alike, which part sites that coincide."""
    angles = np.arange(count) * GOLDEN_ANGLE
    return np.column_stack([np.cos(angles) / 10, np.sin(angles) / 10])
