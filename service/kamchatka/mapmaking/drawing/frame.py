"""From the shapes' own units to the drawing's, in which every board's territories are as large."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from kamchatka.boards.validation import MOST_DRAWING_UNITS
from kamchatka.mapmaking.drawing.geometry import Points, distances

# The world's median territory.
TYPICAL_AREA = 15_000
# How far a territory's middle is from the next one's: on a crowded part of a board, and typically.
_LEAST_STEP = 85
_MOST_STEP = 190
# A crowded corner may enlarge the whole board by this much.
_MOST_ENLARGEMENT = 1.5
_MARGIN = 104
_GATE_MARGIN = 130


@dataclass(frozen=True)
class Frame:
    width: int
    height: int
    scale: float = 1
    shift: tuple[float, float] = (0, 0)

    def place(self, points: Points | Sequence[float]) -> Points:
        placed: Points = np.asarray(points, dtype=float).reshape(-1, 2) * self.scale + self.shift
        return placed


def frame_for(shapes: Sequence[BaseGeometry], *, wraps: bool) -> Frame:
    left, top, right, bottom = shapely.total_bounds(shapes).tolist()
    side = _GATE_MARGIN if wraps else _MARGIN
    largest = (MOST_DRAWING_UNITS - 2 * side - 1) / max(right - left, bottom - top)
    scale = min(_roomy_scale(shapes), largest)
    return Frame(
        math.ceil((right - left) * scale) + 2 * side,
        math.ceil((bottom - top) * scale) + 2 * _MARGIN,
        scale,
        (side - left * scale, _MARGIN - top * scale),
    )


def _roomy_scale(shapes: Sequence[BaseGeometry]) -> float:
    scale = math.sqrt(TYPICAL_AREA / np.median(shapely.area(shapes)))
    middles = shapely.get_coordinates(shapely.point_on_surface(shapes))
    steps = np.sort(distances(middles, middles), axis=1)[:, 1]
    crowded, typical = np.maximum(np.quantile(steps, [0.1, 0.5]), 1e-9 / scale).tolist()
    # Dots that lie far apart stay dots.
    scale = min(scale, _MOST_STEP / typical)
    return float(np.clip(_LEAST_STEP / crowded, scale, scale * _MOST_ENLARGEMENT))
