"""From labels to polygons whose shared borders are one line."""

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import MultiPolygon, Polygon

from kamchatka.mapmaking.importing.shapes.labels import Labels
from kamchatka.mapmaking.importing.shapes.pictures import UnusablePicture

_MOST_EDGES = 300_000
_SMOOTHING_ROUNDS = 12
# A corner that stays within half a pixel of its place cannot make two lines cross.
_MOST_SHIFT = 0.49
_TOLERANCE = 0.7


def contours(labels: Labels, count: int) -> list[MultiPolygon]:
    """In board order, with a pixel as the unit."""
    padded = np.pad(labels, 1)
    edges = _edges(padded)
    if len(edges) > _MOST_EDGES:
        raise UnusablePicture("has too much detail to trace")
    width = padded.shape[1]
    corners, ends = np.unique(edges, return_inverse=True)
    ends = ends.reshape(-1, 2)
    places = np.column_stack([corners % width, corners // width]).astype(float)

    faces = shapely.get_parts(shapely.polygonize(shapely.linestrings(places[ends])))  # type: ignore[arg-type]
    inside = shapely.get_coordinates(shapely.point_on_surface(faces)).astype(int)
    owners = padded[inside[:, 1], inside[:, 0]]
    faces, owners = faces[owners > 0], owners[owners > 0]

    # Less the padding.
    smooth = _smoothed(places, ends) - 1
    faces = shapely.transform(
        faces, lambda xy: smooth[np.searchsorted(corners, xy[:, 1] * width + xy[:, 0])]
    )
    parts: list[list[Polygon]] = [[] for _ in range(count)]
    for owner, face in zip(owners, shapely.coverage_simplify(faces, _TOLERANCE), strict=True):
        parts[owner - 1].append(face)
    return [MultiPolygon(own) for own in parts]


def _edges(labels: Labels) -> NDArray[np.intp]:
    """The sides between unlike pixels. Each end is the flat index of the pixel below and right."""
    width = labels.shape[1]
    flat = labels.ravel()
    upright = np.flatnonzero(flat[1:] != flat[:-1]) + 1
    level = np.flatnonzero(flat[width:] != flat[:-width]) + width
    return np.concatenate(
        [np.column_stack([upright, upright + width]), np.column_stack([level, level + 1])]
    )


def _smoothed(places: NDArray[np.float64], ends: NDArray[np.intp]) -> NDArray[np.float64]:
    """Takes the stairs out, by moving each corner towards those that it is joined to."""
    own, other = ends.ravel(), ends[:, ::-1].ravel()
    degrees = np.bincount(own)[:, None]
    moved = places
    for _ in range(_SMOOTHING_ROUNDS):
        sums = np.column_stack([np.bincount(own, moved[other, axis]) for axis in (0, 1)])
        moved = np.clip((moved + sums / degrees) / 2, places - _MOST_SHIFT, places + _MOST_SHIFT)
    return moved
