"""Where the continents' names and the compass go: on open sea, where there is some."""

import re
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from kamchatka.boards.drawing import Lane
from kamchatka.mapmaking.drawing.chart import SEA, Chart
from kamchatka.mapmaking.drawing.geometry import Points, distances, parts, rim_points, whole
from kamchatka.mapmaking.drawing.lanes import along

# The app's lettering of a continent, in the drawing's units.
_LETTER = 21
_LINE = 29
_BONUS_DEPTH = 50
_BADGE_REACH = 24
# About where a territory's name is, from its badge.
_NAME_MIDDLE = (0, 32)
_NAME_REACH = 22
_SHORE = 14
_SEARCH_REACH = 230
_MOST_PLACES = 1600
_COMPASS_REACH = 85
# Against a cost of 1 for each unit between a label and its continent.
_OWN_LAND_COST = 300
_OTHER_LAND_COST = 700
_STRANGERS_COST = 350
_MARKING_COST = 120
_CROWDING_COST = 90
_CLASH_COST = 1e6


def wrapped(name: str) -> list[str]:
    """As the app breaks a name: one line, or the two most even ones."""
    breaks = [found.end() for found in re.finditer("[ -]", name)] if len(name) >= 10 else []
    ways = [[name], *([name[:at].strip(), name[at:]] for at in breaks)]
    return min(ways, key=lambda lines: max(map(len, lines)))


def label_box(names: Iterable[str]) -> Points:
    """Left, top, right and bottom, from the label's point, with room for each language."""
    ways = [wrapped(name) for name in names]
    half = max(_LETTER * max(len(line) for lines in ways for line in lines) / 2, 26)
    return np.array([-half, -_LINE * max(map(len, ways)) - 4, half, _BONUS_DEPTH])


class Lettering:
    """Places one thing after another, each clear of those before it."""

    def __init__(self, chart: Chart, badges: Points, lanes: Sequence[Lane]) -> None:
        self._chart = chart
        self._land = _summed(chart.owners != SEA)
        curves = np.array([lane.curve for lane in lanes], dtype=float).reshape(-1, 3, 2)
        is_lane = np.zeros(chart.owners.shape, dtype=bool)
        is_lane[chart.cells(along(curves, 40))] = True
        is_name = chart.near(badges + _NAME_MIDDLE, _NAME_REACH) != SEA
        self._markings = _summed(is_lane | is_name)
        self._taken = np.hstack([badges - _BADGE_REACH, badges + _BADGE_REACH])
        self._labels = np.empty((0, 4))

    def keep(self, place: Points, box: Points) -> tuple[int, ...]:
        self._taken = np.vstack([self._taken, np.tile(place.ravel(), 2) + box])
        self._labels = np.vstack([self._labels, self._taken[-1]])
        return whole(place)

    def label(self, land: BaseGeometry, members: Sequence[int], box: Points) -> tuple[int, ...]:
        is_member = np.zeros(SEA + 1, dtype=bool)
        is_member[list(members)] = True
        own = _summed(is_member[self._chart.owners])
        heart = max(parts(land), key=lambda part: part.area)
        coast = np.vstack([rim_points(land, 12), rim_points(heart, 20)])
        for reach in (_SEARCH_REACH, 3 * _SEARCH_REACH, self._chart.width + self._chart.height):
            places = self._places(np.add(heart.bounds, (-reach, -reach, reach, reach)), box)
            boxes = np.tile(places, 2) + box
            shore, around = _grown(boxes, _SHORE), _grown(boxes, 70)
            on_own = self._share(own, shore)
            clashes = self._clashes(boxes)
            costs = (
                _gaps(boxes, coast)
                + 0.12 * distances(places, np.array(heart.centroid.coords))[:, 0]
                + _OWN_LAND_COST * np.sqrt(on_own)
                + _OTHER_LAND_COST * np.sqrt(self._share(self._land, shore) - on_own)
                + _STRANGERS_COST * (self._share(self._land, around) - self._share(own, around))
                + _MARKING_COST * (self._share(self._markings, boxes) > 0)
                + _CROWDING_COST * _overlaps(_grown(boxes, 50), self._labels).any(axis=1)
                + _CLASH_COST * clashes
            )
            if not clashes.all():
                break
        return self.keep(places[costs.argmin()], box)

    def compass(self) -> tuple[int, ...]:
        """In the widest sea, toward the bottom left if there is a choice."""
        box = _grown(np.zeros(4), _COMPASS_REACH)
        width, height = self._chart.width, self._chart.height
        places = self._places(np.array([0, 0, width, height]), box, 4 * _MOST_PLACES)
        boxes = np.tile(places, 2) + box
        is_open = self._share(self._land, boxes) + self._share(self._markings, boxes) == 0
        places, boxes = places[is_open], boxes[is_open]
        if not len(places) or (clashes := self._clashes(boxes)).all():
            return ()
        costs = self._share(self._land, _grown(boxes, 80)) + _CLASH_COST * clashes
        costs += 0.1 * np.hypot(*(places / (width, height) - (0.1, 0.85)).T)
        return whole(places[costs.argmin()])

    def _places(self, bounds: Points, box: Points, most: int = _MOST_PLACES) -> Points:
        """A grid of the points within bounds at which the box is on the board."""
        size = np.array([self._chart.width, self._chart.height])
        first, last = 8 - box[:2], size - 8 - box[2:]
        first, last = np.minimum(first, size / 2), np.maximum(last, size / 2)
        low, high = bounds[:2].clip(first, last), bounds[2:].clip(first, last)
        step = max(10, np.sqrt((high - low).prod() / most))
        lines = [np.linspace(a, b, int((b - a) / step) + 1) for a, b in zip(low, high, strict=True)]
        return np.stack(np.meshgrid(*lines), axis=-1).reshape(-1, 2).round()

    def _share(self, sums: NDArray[np.int32], boxes: Points) -> Points:
        """How much of each box is marked, from 0 to 1."""
        top, left = self._chart.cells(boxes[:, :2])
        bottom, right = (edge + 1 for edge in self._chart.cells(boxes[:, 2:]))
        marked = sums[bottom, right] - sums[top, right] - sums[bottom, left] + sums[top, left]
        shares: Points = marked / ((bottom - top) * (right - left))
        return shares

    def _clashes(self, boxes: Points) -> NDArray[np.intp]:
        everything = np.hstack([boxes[:, :2].min(axis=0), boxes[:, 2:].max(axis=0)])
        near = self._taken[_overlaps(everything[None], self._taken)[0]]
        counts: NDArray[np.intp] = _overlaps(boxes, near).sum(axis=1)
        return counts


def _summed(marks: NDArray[np.bool_]) -> NDArray[np.int32]:
    """A summed-area table."""
    sums = np.zeros((marks.shape[0] + 1, marks.shape[1] + 1), dtype=np.int32)
    marks.cumsum(axis=1, dtype=np.int32).cumsum(axis=0, out=sums[1:, 1:])
    return sums


def _grown(boxes: Points, by: float) -> Points:
    grown: Points = boxes + np.array([-by, -by, by, by])
    return grown


def _overlaps(these: Points, those: Points) -> NDArray[np.bool_]:
    left, top, right, bottom = these.T[:, :, None]
    across = (left < those[:, 2]) & (those[:, 0] < right)
    table: NDArray[np.bool_] = across & (top < those[:, 3]) & (those[:, 1] < bottom)
    return table


def _gaps(boxes: Points, points: Points) -> Points:
    """From each box to the nearest of the points."""
    left, top, right, bottom = boxes.T[:, :, None]
    across = np.maximum(left - points[:, 0], points[:, 0] - right).clip(0)
    down = np.maximum(top - points[:, 1], points[:, 1] - bottom).clip(0)
    gaps: Points = np.sqrt((across * across + down * down).min(axis=1))
    return gaps
