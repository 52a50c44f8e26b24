"""The borders that the shapes do not show: lanes over the sea, arrows and gates at the sides."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from kamchatka.boards.drawing import Lane
from kamchatka.mapmaking.drawing.chart import SEA, Chart
from kamchatka.mapmaking.drawing.frame import TYPICAL_AREA
from kamchatka.mapmaking.drawing.geometry import Points, distances, parts, rim_points, whole
from kamchatka.mapmaking.drawing.outlines import Pair
from kamchatka.rules import Board

# A shared line that is shorter looks like a corner.
USABLE_LENGTH = 9
_SHORTEST_LANE = 30
_ARROW_REACH = 17
_LANDING = 22
_BADGE_CLEARANCE = 28
# How far a lane bows, as a share of its length.
_BOWS = np.array([0.12, -0.12, 0.28, -0.28, 0.5, -0.5, 0.8, -0.8])
# Each unit of a lane's length costs 1 at sea, and this much more elsewhere.
_LAND_COST = 5
_BADGE_COST = 30
_OWN_BADGE_COST = 4
_LANE_COST = 3
_OFF_BOARD_COST = 100
_ISLET_SHARE = 0.2
_HARBORS = 14
_HARBOR_PAIRS = 12
_AROUND = np.array([(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1)])
# A gate stops this far from the side, where the app writes the name of its other end.
_GATE_INSET = 54
_GATE_SPACING = 64


def along(curves: Points, count: int) -> Points:
    """Points along each quadratic curve."""
    t = np.linspace(0, 1, count)[:, None]
    points: Points = np.hstack([(1 - t) ** 2, 2 * t * (1 - t), t**2]) @ curves
    return points


def crossings(board: Board, shared: Mapping[Pair, BaseGeometry]) -> list[tuple[int, int, bool]]:
    """The source and the target of each border that needs a lane, and whether it is one-way."""
    needed = []
    for source, targets in enumerate(board.neighbors):
        for target in targets:
            one_way = source not in board.neighbors[target]
            if one_way or (source < target and not _is_usable(shared.get((source, target)))):
                needed.append((source, target, one_way))
    return needed


def _is_usable(line: BaseGeometry | None) -> bool:
    return line is not None and line.length >= USABLE_LENGTH


def _without_islets(shape: BaseGeometry) -> BaseGeometry:
    """A lane that ends on an islet does not show whose it is."""
    pieces = parts(shape)
    least = _ISLET_SHARE * max((piece.area for piece in pieces), default=0)
    return shapely.MultiPolygon([piece for piece in pieces if piece.area >= least])


class Router:
    """Finds each lane's curve. `inlands` are the territories less a narrow shore."""

    def __init__(
        self,
        inlands: Sequence[BaseGeometry],
        shared: Mapping[Pair, BaseGeometry],
        badges: Points,
        chart: Chart,
    ) -> None:
        self._inlands = shapely.simplify(inlands, 1)
        self._mainlands = [_without_islets(inland) for inland in self._inlands]
        self._shared, self._badges, self._chart = shared, badges, chart
        self._badge_grid = chart.near(badges, _BADGE_CLEARANCE)
        self._lane_grid = np.zeros(chart.owners.shape, dtype=bool)
        self._harbors = cache(lambda territory: rim_points(self._mainlands[territory], _HARBORS))

    def curve(self, source: int, target: int) -> Points:
        """Later lanes keep off this one where they can."""
        curve = self._best_curve(source, target)
        beside = along(curve, 60)[:, None] + self._chart.cell * _AROUND
        self._lane_grid[self._chart.cells(beside)] = True
        return curve

    def _best_curve(self, source: int, target: int) -> Points:
        line = self._shared.get((min(source, target), max(source, target)))
        if line is not None and _is_usable(line):
            return self._arrow(line, source, target)
        nearest = shapely.shortest_line(self._mainlands[source], self._mainlands[target])
        ends = self._lengthened(shapely.get_coordinates(nearest), source, target)
        curve, cost = self._cheapest(ends[None], source, target)
        if cost < 1.3 * np.hypot(*(ends[1] - ends[0])) + 20:
            return curve
        starts, stops = self._harbors(source), self._harbors(target)
        lengths = distances(starts, stops).ravel()
        order = np.argsort(np.where(lengths < _SHORTEST_LANE, np.inf, lengths), kind="stable")
        tried = order[: 3 * _HARBOR_PAIRS : 3]
        others = np.stack([starts[tried // _HARBORS], stops[tried % _HARBORS]], axis=1)
        curve, _ = self._cheapest(np.vstack([ends[None], others]), source, target)
        curve[0], curve[2] = self._landed(curve, source), self._landed(curve[::-1], target)
        return curve

    def _landed(self, curve: Points, territory: int) -> Points:
        """The curve's start. Where no sea sets it off, it moves inland to show whose it is."""
        start: Points = curve[0]
        outward, inward = curve[1] - start, self._badges[territory] - start
        beyond = start + outward * _LANDING / max(np.hypot(*outward), 1)
        room = np.hypot(*inward) - _BADGE_CLEARANCE
        if room <= 0 or self._chart.owners_at(beyond) == SEA:
            return start
        moved: Points = start + inward * min(_LANDING, room) / np.hypot(*inward)
        return moved if shapely.contains_xy(self._inlands[territory], *moved) else start

    def spans_the_map(self, source: int, target: int) -> bool:
        """Whether the way round by the sides is the shorter."""
        across = self._badges[:, 0]
        round_trip = np.ptp(across) + math.sqrt(TYPICAL_AREA)
        is_far = abs(across[source] - across[target]) > round_trip / 2
        return bool(is_far) and (min(source, target), max(source, target)) not in self._shared

    def gate(self, lane: Lane, source: int, target: int, earlier: Sequence[Lane]) -> list[Lane]:
        """The two halves of a lane, which reach the sides at one height."""
        is_west = self._badges[source, 0] < self._badges[target, 0]
        sides = [_GATE_INSET, self._chart.width - _GATE_INSET][:: 1 if is_west else -1]
        level = self._badges[[source, target], 1].mean() - 30
        levels = np.arange(40.0, self._chart.height - 39, 8)
        taken = np.array([-_GATE_SPACING, *(gate.curve[5] for gate in earlier)])
        crowding = (np.abs(levels[:, None] - taken) < _GATE_SPACING).sum(axis=1)
        level = levels[(np.abs(levels - level) + 400 * crowding).argmin()]
        curves = []
        for territory, side in zip((source, target), sides, strict=True):
            way = shapely.shortest_line(self._mainlands[territory], shapely.Point(side, level))
            start, end = shapely.get_coordinates(way)
            curves.append(whole(np.array([start, (0.7 * start[0] + 0.3 * side, level), end])))
        return [replace(lane, curve=curves[0]), Lane(lane.target, lane.source, curves[1])]

    def _lengthened(self, ends: Points, source: int, target: int) -> Points:
        """Moves the ends of a lane that is too short to be seen toward the two badges."""
        inward = self._badges[[source, target]] - ends
        for share in (0, 0.1, 0.2, 0.3, 0.45, 0.6):
            moved: Points = ends + share * inward
            if np.hypot(*(moved[1] - moved[0])) >= _SHORTEST_LANE:
                break
        return moved

    def _cheapest(self, ends: Points, source: int, target: int) -> tuple[Points, float]:
        starts, stops = np.repeat(ends, len(_BOWS), axis=0).transpose(1, 0, 2)
        bows = np.tile(_BOWS, len(ends))[:, None] * (stops - starts)[:, ::-1] * (1, -1)
        curves = np.stack([starts, (starts + stops) / 2 + bows, stops], axis=1)
        points = along(curves, int(np.clip(np.hypot(*(stops[0] - starts[0])) / 12, 12, 60)))
        cells = self._chart.cells(points)
        owners, badges = self._chart.owners[cells], self._badge_grid[cells]
        size = self._chart.width, self._chart.height
        tolls = (
            1
            + _LAND_COST * ((owners != SEA) & (owners != source) & (owners != target))
            + np.where((badges == source) | (badges == target), _OWN_BADGE_COST, _BADGE_COST)
            * (badges != SEA)
            + _LANE_COST * self._lane_grid[cells]
            + _OFF_BOARD_COST * ((points < 8) | (points + 8 > size)).any(axis=2)
        )
        lengths = np.linalg.norm(np.diff(points, axis=1), axis=2).sum(axis=1)
        costs = (lengths * tolls.mean(axis=1)).round(3)
        return curves[costs.argmin()], costs.min()

    def _arrow(self, line: BaseGeometry, source: int, target: int) -> Points:
        """Straight across a shared line: near its middle, and as clear of the badges as may be."""
        stretch = max(shapely.get_parts(line), key=lambda part: part.length)
        marks = stretch.length * np.array([0.5, 0.38, 0.62, 0.25, 0.75])
        before, middles, after = (
            shapely.get_coordinates(shapely.line_interpolate_point(stretch, (marks + d).clip(0)))
            for d in (-8, 0, 8)
        )
        across = (after - before)[:, ::-1] * (1, -1)
        across *= _ARROW_REACH / np.hypot(*across.T).clip(1e-9)[:, None]
        curves = np.stack([middles - across, middles, middles + across], axis=1)
        curves = np.stack([curves, curves[:, ::-1]], axis=1).reshape(-1, 3, 2)
        starts, ends = shapely.points(curves[:, 0]), shapely.points(curves[:, 2])
        astray = shapely.distance(self._inlands[source], starts)
        astray += shapely.distance(self._inlands[target], ends)
        hidden = (self._badge_grid[self._chart.cells(curves)] != SEA).sum(axis=1)
        chosen: Points = curves[(astray + 4 * hidden).argmin()]
        return chosen
