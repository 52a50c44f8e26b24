"""The first plan of a board: a convex plate for each continent, and which are joined by land."""

import math
from dataclasses import dataclass
from itertools import combinations

import numpy as np
import shapely
from shapely import Polygon

from kamchatka.mapmaking.drawing.frame import TYPICAL_AREA
from kamchatka.mapmaking.drawing.geometry import Points, distances
from kamchatka.mapmaking.generating.stream import Stream
from kamchatka.rules.board import CLASSIC_SIZE

_CLASSIC_CONTINENTS = 6
_FEWEST_MEMBERS = 3
# The width of the sea that a plate has round its land, on average.
_MOAT = 62
_SHORTEST_JOINT = 150
_MOST_JOINED = 4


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
    wanted = math.pi * (np.sqrt(np.array(sizes) * TYPICAL_AREA / math.pi) + _MOAT) ** 2 * 1.12
    aspect = stream.between(1.45, 1.75)
    extent = np.sqrt(wanted.sum() * np.array([aspect, 1 / aspect]))
    samples = stream.shares(300 * len(sizes), 2) * extent
    middles, weights = samples[: len(sizes)].copy(), np.zeros(len(sizes))
    # A power diagram, whose weights are tuned until each cell has the area that it needs.
    for _ in range(40):
        owners = (distances(samples, middles) ** 2 - weights).argmin(axis=1)
        areas = np.bincount(owners, minlength=len(sizes)) / len(samples) * wanted.sum()
        weights += 0.15 * (wanted - areas)
        for plate in np.flatnonzero(areas):
            middles[plate] = samples[owners == plate].mean(axis=0)
    return [Plate(size, _cell(i, middles, weights, extent)) for i, size in enumerate(sizes)]


def _continent_sizes(territories: int, stream: Stream) -> list[int]:
    """From small to about three times that, as on the world."""
    typical = _CLASSIC_CONTINENTS * (territories / CLASSIC_SIZE) ** 0.75
    count = max(3, round(typical + stream.between(-0.4, 0.8)))
    shares = 3.2 ** ((np.arange(count) + stream.shares(count)) / count)
    sizes = np.full(count, _FEWEST_MEMBERS)
    while sizes.sum() < territories:
        sizes[(shares / (sizes + 0.5)).argmax()] += 1
    return stream.shuffled(sizes.tolist())


def _cell(plate: int, middles: Points, weights: Points, extent: Points) -> Polygon:
    powers = (middles**2).sum(axis=1) - weights
    halves = [shapely.box(0, 0, *extent)]
    for other in np.flatnonzero(np.arange(len(middles)) != plate):
        away = middles[other] - middles[plate]
        foot = away * (powers[other] - powers[plate]) / (2 * away @ away)
        back = away * (-3 * extent.sum() / math.hypot(*away))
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
        place = shapely.line_interpolate_point(joint, share, normalized=True)
        bridges.append(Bridge((a, b), shapely.get_coordinates(place)[0], width))
        for plate in joined:
            masses[plate] = joined
    return bridges
