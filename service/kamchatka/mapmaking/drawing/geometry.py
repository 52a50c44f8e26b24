"""Shapely's shapes as lists of polygons, as points and as a drawing's paths."""

from collections.abc import Iterable

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

Points = NDArray[np.float64]


def parts(shape: BaseGeometry) -> list[Polygon]:
    """The polygons in a shape, without any lines or points that an operation left beside them."""
    pieces = shapely.get_parts(shapely.get_parts(shape))
    return [piece for piece in pieces if isinstance(piece, Polygon) and not piece.is_empty]


def rim_points(shape: BaseGeometry, count: int) -> Points:
    """Evenly spaced along all of a shape's outlines."""
    shares = (np.arange(count) + 0.5) / count
    places = shapely.line_interpolate_point([shape.boundary], shares, normalized=True)
    return shapely.get_coordinates(places)


def distances(these: Points, those: Points) -> Points:
    """A row for each of these, and a column for each of those."""
    across, down = these[:, :1] - those[:, 0], these[:, 1:] - those[:, 1]
    table: Points = np.sqrt(across * across + down * down)
    return table


def whole(points: Points) -> tuple[int, ...]:
    return tuple(np.rint(points).astype(int).ravel().tolist())


def area_path(shape: BaseGeometry) -> str:
    rings = shapely.get_rings(np.array(parts(shape), dtype=object))
    return "".join(f"{_steps(shapely.get_coordinates(ring)[:-1])}z" for ring in rings)


def line_path(lines: Iterable[BaseGeometry]) -> str:
    merged = shapely.line_merge(shapely.multilinestrings(shapely.get_parts(list(lines))))
    if merged is None:
        return ""
    return "".join(_steps(shapely.get_coordinates(line)) for line in shapely.get_parts(merged))


def _steps(points: Points) -> str:
    """SVG path data, in whole and relative steps since those compress well."""
    rounded = np.rint(points).astype(int)
    steps = " ".join(map(str, np.diff(rounded, axis=0).ravel().tolist()))
    return f"M{rounded[0, 0]} {rounded[0, 1]}l{steps.replace(' -', '-')}"
