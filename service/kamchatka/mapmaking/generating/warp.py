"""Bends the whole plan, so that ruled borders meander and no continent keeps its plate's shape."""

import math

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from kamchatka.mapmaking.drawing.geometry import Points
from kamchatka.mapmaking.generating.stream import Stream

# Wavelengths, and how far each wave moves a point.
_SWAYS = ((1300, 50), (560, 23), (230, 8), (95, 2.8), (42, 1.0))
_WAVES_OF_EACH = 3
_STEP = 5


class Warp:
    """A series of wavy shears. Each keeps areas and never folds, so lines meet as they did."""

    def __init__(self, stream: Stream) -> None:
        self._waves = []
        for wavelength, sway in reversed(_SWAYS):
            first = stream.between(0, math.pi)
            for wave in range(_WAVES_OF_EACH):
                angle = first + math.pi * wave / _WAVES_OF_EACH
                way = np.array([math.cos(angle), math.sin(angle)])
                pace = way * math.tau / (wavelength * stream.between(0.75, 1.3))
                self._waves.append((pace, stream.between(0, math.tau), way[::-1] * (sway, -sway)))

    def __call__(self, shape: BaseGeometry) -> BaseGeometry:
        return shapely.transform(shape.segmentize(_STEP), self.moved)

    def moved(self, points: Points) -> Points:
        for pace, phase, push in self._waves:
            points = points + np.sin((points * pace).sum(axis=1) + phase)[:, None] * push
        return points
