"""A coarse grid of who owns each place, for the many quick questions that placing things asks."""

import math
from collections.abc import Sequence

import numpy as np
import shapely
from numpy.typing import NDArray
from PIL import Image, ImageDraw
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from kamchatka.mapmaking.drawing.frame import Frame
from kamchatka.mapmaking.drawing.geometry import Points, parts

SEA = 255
_FINEST_CELL = 5


class Chart:
    def __init__(self, shapes: Sequence[BaseGeometry], frame: Frame, most_cells: int) -> None:
        self.width, self.height = frame.width, frame.height
        self.cell = max(_FINEST_CELL, math.sqrt(self.width * self.height / most_cells))
        size = int(self.width / self.cell) + 1, int(self.height / self.cell) + 1
        image = Image.new("L", size, SEA)
        pen = ImageDraw.Draw(image)
        rings = [
            (ring, owner)
            for territory, shape in enumerate(shapes)
            for part in parts(shape)
            for ring, owner in [
                *((hole, SEA) for hole in part.interiors),
                (part.exterior, territory),
            ]
        ]
        # Whatever lies within a ring is smaller, and so is painted over it.
        for ring, owner in sorted(rings, key=lambda r: (-round(Polygon(r[0]).area, 3), -r[1])):
            pen.polygon((shapely.get_coordinates(ring) / self.cell).ravel().tolist(), owner)
        self.owners = np.asarray(image)

    def cells(self, points: Points) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """The rows and the columns. A point off the chart counts as on its edge."""
        rows, columns = self.owners.shape
        cells = (points / self.cell).astype(np.intp)
        return cells[..., 1].clip(0, rows - 1), cells[..., 0].clip(0, columns - 1)

    def owners_at(self, points: Points) -> NDArray[np.uint8]:
        return self.owners[self.cells(points)]

    def near(self, points: Points, reach: float) -> NDArray[np.uint8]:
        """A grid with the number of the point that is within reach of each cell, or else SEA."""
        image = Image.new("L", self.owners.shape[::-1], SEA)
        pen, radius = ImageDraw.Draw(image), reach / self.cell
        for number, (x, y) in enumerate((points / self.cell).tolist()):
            pen.ellipse((x - radius, y - radius, x + radius, y + radius), number)
        return np.asarray(image)
