"""Territories' outlines, with few enough points to send, and a shared border as one line."""

from collections.abc import Sequence

import numpy as np
import shapely
from shapely import MultiPolygon, Polygon
from shapely.geometry.base import BaseGeometry

from kamchatka.mapmaking.drawing.geometry import parts

# Two territories by their places in board order, the earlier first.
Pair = tuple[int, int]

_FINEST_TOLERANCE = 0.9
_COARSEST_TOLERANCE = 12
_POINTS = 3500
_POINTS_A_TERRITORY = 70
_SPECK_AREA = 10
# A narrower gap cannot be seen, so the territories on its two sides touch.
_HAIRLINE = 0.3
# A badge hides an island of the first radius, which is therefore grown to the second.
_DOT_RADIUS, _GROWN_RADIUS = 18, 32
# Of the islands, and of the lakes, that a board has besides each territory's largest part.
_MOST_EXTRAS = 1000


def outlines(shapes: Sequence[BaseGeometry]) -> list[BaseGeometry]:
    shapes = _with_dots_grown(_without_specks(shapes))
    if not shapely.coverage_is_valid(shapes, gap_width=_HAIRLINE):
        shapes = _as_coverage(shapes)
    most_points = _POINTS + _POINTS_A_TERRITORY * len(shapes)
    tolerance = _FINEST_TOLERANCE
    while True:
        shapes = list(shapely.coverage_simplify(shapes, tolerance))
        excess = shapely.get_num_coordinates(shapes).sum() / most_points
        if excess <= 1 or tolerance > _COARSEST_TOLERANCE:
            return [shape if shape.is_valid else _mended(shape) for shape in shapes]
        tolerance *= min(max(excess**1.3, 1.15), 2)


def shared_lines(shapes: Sequence[BaseGeometry]) -> dict[Pair, BaseGeometry]:
    """Where two territories touch along more than a point."""
    polygons, territories = shapely.get_parts(shapes, return_index=True)
    rings, of_polygon = shapely.get_rings(polygons, return_index=True)
    points, of_ring = shapely.get_coordinates(rings, return_index=True)
    owners = territories[of_polygon][of_ring]
    # Complex numbers sort by x and then y, which gives each edge one direction.
    corners = points[:, 0] + 1j * points[:, 1]
    firsts = np.flatnonzero((of_ring[1:] == of_ring[:-1]) & (corners[1:] != corners[:-1]))
    edges = np.sort(np.stack([corners[firsts], corners[firsts + 1]], axis=1), axis=1)
    order = np.lexsort((edges[:, 1], edges[:, 0]))
    edges, owners = edges[order], owners[firsts][order]
    twice = np.flatnonzero((edges[1:] == edges[:-1]).all(axis=1) & (owners[1:] != owners[:-1]))
    if not len(twice):
        return {}
    keys = owners[twice] * len(shapes) + owners[twice + 1]
    pairs, of_pair = np.unique(keys, return_inverse=True)
    order = np.argsort(of_pair, kind="stable")
    ends = edges[twice[order]]
    steps = np.asarray(shapely.linestrings(np.stack([ends.real, ends.imag], axis=-1)))
    lines = np.asarray(shapely.line_merge(shapely.multilinestrings(steps, indices=of_pair[order])))
    return {divmod(key, len(shapes)): line for key, line in zip(pairs.tolist(), lines, strict=True)}


def _mended(shape: BaseGeometry) -> BaseGeometry:
    return MultiPolygon(parts(shapely.make_valid(shape)) or parts(shape.buffer(0.5)))


def _without_specks(shapes: Sequence[BaseGeometry]) -> list[BaseGeometry]:
    pieces = [
        sorted(parts(shape if shape.is_valid else _mended(shape)), key=lambda part: -part.area)
        for shape in shapes
    ]
    least = _least_kept([part.area for own in pieces for part in own[1:]])
    pieces = [own[:1] + [part for part in own[1:] if part.area > least] for own in pieces]
    kept = [part for own in pieces for part in own]
    least = _least_kept([Polygon(hole).area for part in kept for hole in part.interiors])
    land = shapely.STRtree(shapely.point_on_surface(kept))

    def without_ponds(part: Polygon) -> Polygon:
        holes = map(Polygon, part.interiors)
        needed = [h.exterior for h in holes if h.area > least or land.query(h, "contains").size]
        return Polygon(part.exterior, needed)

    return [MultiPolygon([without_ponds(part) for part in own]) for own in pieces]


def _with_dots_grown(shapes: list[BaseGeometry]) -> list[BaseGeometry]:
    grown, tree = list(shapes), shapely.STRtree(shapes)
    radii = shapely.minimum_bounding_radius(shapes)
    for dot in np.flatnonzero(radii < _DOT_RADIUS):
        _, gaps = tree.query_nearest(shapes[dot], return_distance=True, exclusive=True)
        if (growth := min(_GROWN_RADIUS - radii[dot], gaps.min(initial=np.inf) / 2 - 3)) > 0:
            grown[dot] = shapes[dot].buffer(growth)
    return grown


def _least_kept(areas: list[float]) -> float:
    return max([_SPECK_AREA, *sorted(areas, reverse=True)[_MOST_EXTRAS : _MOST_EXTRAS + 1]])


def _as_coverage(shapes: Sequence[BaseGeometry]) -> list[BaseGeometry]:
    """Gives neighbours the same corners along their border, and an overlap to the smaller one."""
    lines = shapely.union_all(shapely.boundary(shapes), grid_size=0.01)
    faces = shapely.get_parts(shapely.polygonize(shapely.get_parts(lines)))
    inside = shapely.STRtree(shapely.point_on_surface(faces))
    owners = np.full(len(faces), -1)
    for territory in np.argsort(-shapely.area(shapes), kind="stable"):
        owners[inside.query(shapes[territory], "contains")] = territory
    is_crack = (owners < 0) & (shapely.area(faces) < _HAIRLINE * shapely.length(faces) / 2)
    owners[is_crack] = shapely.STRtree(shapes).nearest(inside.geometries[is_crack])
    return [
        shapely.union_all(faces[owners == territory]) if territory in owners else shape
        for territory, shape in enumerate(shapes)
    ]
