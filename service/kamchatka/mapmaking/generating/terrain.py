"""Raises land on the plates: a field of heights, flooded until each has the area that it needs."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import shapely
from numpy.typing import NDArray
from PIL import Image
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from kamchatka.mapmaking.drawing.frame import TYPICAL_AREA
from kamchatka.mapmaking.drawing.geometry import Points, parts
from kamchatka.mapmaking.generating.plates import Bridge, Plate
from kamchatka.mapmaking.generating.stream import Stream

Field = NDArray[np.float64]

_CELL = 5
# Wavelengths and heights. A height is about how far it moves a coast.
_HILLS = ((260, 105), (130, 70))
_CRAGS = ((70, 30), (36, 17), (18, 8))
# The least sea between land and its plate's edge.
_SHELF = 24
_STRAIT = 34
_SMALLEST_ISLET = 260
_SMALLEST_LAKE = 1200


def raise_land(plates: Sequence[Plate], bridges: Sequence[Bridge], stream: Stream) -> BaseGeometry:
    extent = shapely.total_bounds([plate.outline for plate in plates])[2:]
    columns, rows = (extent // _CELL).astype(int) + 2
    hills, crags = (_noise(octaves, columns, rows, stream) for octaves in (_HILLS, _CRAGS))
    is_land = np.zeros((rows, columns), dtype=bool)
    for index, plate in enumerate(plates):
        left, top, right, bottom = (np.array(plate.outline.bounds) // _CELL).astype(int).clip(0)
        window = np.s_[top : bottom + 1, left : right + 1]
        places = (np.stack(np.mgrid[window][::-1], axis=-1) + 0.5) * _CELL
        own = [bridge for bridge in bridges if index in bridge.plates]
        is_land[window] |= _plate_land(plate, own, places, hills[window], crags[window], stream)
    return _traced(is_land)


def _noise(octaves: Sequence[tuple[int, int]], columns: int, rows: int, stream: Stream) -> Field:
    total = np.zeros((rows, columns))
    for wavelength, height in octaves:
        knots = stream.shares(rows * _CELL // wavelength + 2, columns * _CELL // wavelength + 2)
        image = Image.fromarray((2 * knots - 1).astype(np.float32))
        total += height * np.asarray(image.resize((columns, rows), Image.Resampling.BICUBIC))
    return total


def _plate_land(
    plate: Plate,
    bridges: Sequence[Bridge],
    places: Points,
    hills: Field,
    crags: Field,
    stream: Stream,
) -> NDArray[np.bool_]:
    depth = _depth(plate.outline, places)
    # Land is certain where `raised` is above 0, and impossible where `room` is below.
    raised, room = np.full(depth.shape, -np.inf), depth - _SHELF
    for bridge in bridges:
        off, along = _from_segment(places, bridge.place, plate.middle)
        raised = np.maximum(raised, bridge.width / 2 + 25 * along - off + 0.5 * crags)
    for start, end in _islands(plate, bridges, stream):
        island = stream.between(40, 52) - _from_segment(places, start, end)[0] + 0.7 * crags
        raised = np.maximum(raised, np.minimum(island, depth - _SHELF / 2))
        room = np.minimum(room, -island - _STRAIT)
    # Heights fall ever faster toward the limit, so that no coast runs straight along it.
    heights = 0.75 * np.minimum(room, 190) - 1500 / room.clip(1) + hills + crags
    heights += 0.9 * (raised + 70).clip(0, 70)
    heights[room <= 0] = -np.inf
    heights[raised > 0] = np.inf
    heights[depth < -1e-6] = -np.inf
    cells = plate.territories * TYPICAL_AREA * 1.05 / _CELL**2
    sea_level = np.sort(heights, axis=None)[-min(int(cells), heights.size)]
    return (heights > min(sea_level, 1e9)) & (heights > -np.inf)


def _islands(
    plate: Plate, bridges: Sequence[Bridge], stream: Stream
) -> list[tuple[Points, Points]]:
    """The two ends of each large island's ridge. They lie in the plate's corners."""
    inner = plate.outline.buffer(-72)
    wanted = int(stream.between(0.3, 1.5 + plate.territories / 9))
    taken = [bridge.place for bridge in bridges]
    ridges = []
    for corner in stream.shuffled(list(shapely.get_coordinates(inner)[1:])):
        if len(ridges) < wanted and all(np.hypot(*(corner - place)) > 230 for place in taken):
            start = inner.boundary.project(shapely.Point(corner)) + stream.between(-50, 10)
            marks = np.array([start, start + stream.between(60, 130)]) % inner.length
            ends = shapely.get_coordinates(shapely.line_interpolate_point(inner.boundary, marks))
            ridges.append((ends[0], ends[1]))
            taken.append(corner)
    return ridges


def _depth(outline: Polygon, places: Points) -> Field:
    """How far inside a convex outline each place is. It is negative outside."""
    corners = shapely.get_coordinates(shapely.orient_polygons(outline.simplify(0.001)))
    depths = [
        (places - start) @ ((end - start)[::-1] * (-1, 1) / np.hypot(*(end - start)))
        for start, end in pairwise(corners)
    ]
    depth: Field = np.min(depths, axis=0)
    return depth


def _from_segment(places: Points, start: Points, end: Points) -> tuple[Field, Field]:
    """Each place's distance from a segment, and how far along it is, from 0 to 1."""
    way, offsets = end - start, places - start
    along = (offsets @ way / max(way @ way, 1)).clip(0, 1)
    return np.linalg.norm(offsets - along[..., None] * way, axis=-1), along


def _traced(is_land: NDArray[np.bool_]) -> BaseGeometry:
    rows, edges = np.nonzero(np.diff(is_land, axis=1, prepend=False, append=False))
    runs = shapely.box(edges[::2], rows[::2], edges[1::2], rows[::2] + 1)
    masses = [
        Polygon(_smoothed(mass.exterior), [_smoothed(lake) for lake in mass.interiors])
        for mass in parts(shapely.union_all(runs))
    ]
    land = shapely.union_all(shapely.make_valid(masses)).simplify(0.4)
    # Closes the cracks and drops the threads, which would not show whether two lands touch.
    land = land.buffer(3.5, quad_segs=3).buffer(-7, quad_segs=3).buffer(3.5, quad_segs=3)
    return shapely.union_all(
        [
            Polygon(mass.exterior, [r for r in mass.interiors if Polygon(r).area > _SMALLEST_LAKE])
            for mass in parts(land.simplify(0.4))
            if mass.area > _SMALLEST_ISLET
        ]
    )


def _smoothed(ring: BaseGeometry) -> Points:
    """Without the steps of the grid, and in the drawing's units."""
    points = shapely.get_coordinates(ring.segmentize(1))[:-1]
    for _ in range(2):
        points = (np.roll(points, 1, axis=0) + 2 * points + np.roll(points, -1, axis=0)) / 4
    return points * _CELL
