"""The first plan of a board: a convex plate for each continent, and which are joined by land."""

import math
from dataclasses import dataclass
from itertools import combinations

import numpy as np
import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from kamchatka.mapmaking.drawing.frame import TYPICAL_AREA
from kamchatka.mapmaking.drawing.geometry import Points, distances
from kamchatka.mapmaking.generating.stream import Stream
from kamchatka.rules.board import CLASSIC_SIZE

_CLASSIC_CONTINENTS = 6
_FEWEST_MEMBERS = 3
# The width of the sea that a plate has round its land, on average.
_MOAT = 88
_SHORTEST_JOINT = 150
_MOST_JOINED = 4
# The outline of all the plates together. A rectangle's corners would show in the coasts.
_OCTAGON = np.array(
    [(0.13, 0), (0.87, 0), (1, 0.2), (1, 0.8), (0.87, 1), (0.13, 1), (0, 0.8), (0, 0.2)]
)


@dataclass(frozen=True)
class Plate:
    territories: int
    outline: Polygon

    @property
    def middle(self) -> Points:
        return np.array(self.outline.centroid.coords[0])


@dataclass(frozen=True)
class Bridge:
    """Land between two plates: an isthmus if it is narrow, and a long border if it is wide."""

    plates: tuple[int, int]
    place: Points
    width: float


def lay_plates(territories: int, stream: Stream) -> list[Plate]:
    sizes = _continent_sizes(territories, stream)
    wanted = math.pi * (np.sqrt(np.array(sizes) * TYPICAL_AREA / math.pi) + _MOAT) ** 2 * 1.1
    aspect = stream.between(1.45, 1.75)
    extent = np.sqrt(wanted.sum() * np.array([aspect, 1 / aspect]))
    corners = _OCTAGON + 0.06 * (stream.shares(*_OCTAGON.shape) - 0.5)
    ocean = shapely.multipoints(corners.clip(0, 1) * extent).convex_hull
    samples = stream.shares(200 * len(sizes), 2) * extent
    samples = samples[shapely.contains_xy(ocean, samples)]
    middles, weights = samples[: len(sizes)].copy(), np.zeros(len(sizes))
    # A power diagram, whose weights are tuned until each cell has the area that it needs.
    for _ in range(25):
        owners = (distances(samples, middles) ** 2 - weights).argmin(axis=1)
        areas = np.bincount(owners, minlength=len(sizes)) / len(samples) * wanted.sum()
        weights += 0.2 * (wanted - areas)
        for plate in np.flatnonzero(areas):
            middles[plate] = samples[owners == plate].mean(axis=0)
    return [Plate(size, _cell(i, middles, weights, ocean)) for i, size in enumerate(sizes)]


def _continent_sizes(territories: int, stream: Stream) -> list[int]:
    """From small to about three times that, as on the world."""
    typical = _CLASSIC_CONTINENTS * (territories / CLASSIC_SIZE) ** 0.75
    count = max(3, round(typical + stream.between(-0.4, 0.8)))
    shares = 3.2 ** ((np.arange(count) + stream.shares(count)) / count)
    sizes = np.full(count, _FEWEST_MEMBERS)
    while sizes.sum() < territories:
        sizes[(shares / (sizes + 0.5)).argmax()] += 1
    return stream.shuffled(sizes.tolist())


def _cell(plate: int, middles: Points, weights: Points, ocean: BaseGeometry) -> Polygon:
    powers = (middles**2).sum(axis=1) - weights
    halves = [ocean]
    for other in np.flatnonzero(np.arange(len(middles)) != plate):
        away = middles[other] - middles[plate]
        foot = away * (powers[other] - powers[plate]) / (2 * away @ away)
        back = away * (-2 * ocean.length / math.hypot(*away))
        side = back[::-1] * (1, -1)
        halves.append(Polygon([foot + side, foot - side, foot - side + back, foot + side + back]))
    cell = shapely.intersection_all(halves)
    return cell if isinstance(cell, Polygon) else Polygon()


def lay_bridges(plates: list[Plate], stream: Stream) -> list[Bridge]:
    """Joins some plates into larger land masses, never in a ring and never all of them."""
    masses = [{plate} for plate in range(len(plates))]
    bridges: list[Bridge] = []
    wanted = round(len(plates) * stream.between(0.33, 0.55))
    for a, b in stream.shuffled(list(combinations(range(len(plates)), 2))):
        joined = masses[a] | masses[b]
        if len(bridges) == wanted or b in masses[a]:
            continue
        joint = plates[a].outline.exterior.intersection(plates[b].outline.buffer(0.01))
        if joint.length < _SHORTEST_JOINT or len(joined) > min(_MOST_JOINED, len(plates) - 1):
            continue
        is_wide = min(plates[a].territories, plates[b].territories) > 5 and stream.happens(0.55)
        width = joint.length * stream.between(0.5, 0.7) if is_wide else stream.between(45, 80)
        share = 0.5 if is_wide else stream.between(0.25, 0.75)
        place = joint.interpolate(share, normalized=True)
        bridges.append(Bridge((a, b), shapely.get_coordinates(place)[0], width))
        for plate in joined:
            masses[plate] = joined
    return bridges
