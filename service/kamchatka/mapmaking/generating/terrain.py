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
from kamchatka.mapmaking.drawing.geometry import Points, distances, parts
from kamchatka.mapmaking.generating.plates import Bridge, Plate
from kamchatka.mapmaking.generating.stream import Stream

Field = NDArray[np.float64]

_CELL = 5
# Wavelengths and heights. A height is about how far it moves a coast.
_HILLS = ((210, 120), (105, 60), (50, 22))
# These push the coast sideways, which roughens a steep one as much as a flat one.
_CRAGS = ((90, 22), (42, 14), (20, 8))
# The least sea between land and its plate's edge: before the coast is roughened, and after.
_SHELF = 26
_NARROWEST_SHELF = 11
_STRAIT = 38
_SMALLEST_ISLET = 260
_SMALLEST_LAKE = 1200


def raise_land(plates: Sequence[Plate], bridges: Sequence[Bridge], stream: Stream) -> BaseGeometry:
    extent = shapely.total_bounds([plate.outline for plate in plates])[2:]
    columns, rows = (extent // _CELL).astype(int) + 2
    hills = _noise(_HILLS, columns, rows, stream)
    crags = np.stack([_noise(_CRAGS, columns, rows, stream) for _ in "xy"], axis=-1)
    is_land = np.zeros((rows, columns), dtype=bool)
    for index, plate in enumerate(plates):
        left, top, right, bottom = (np.array(plate.outline.bounds) // _CELL).astype(int).clip(0)
        window = np.s_[top : bottom + 1, left : right + 1]
        places = (np.moveaxis(np.mgrid[window][::-1], 0, -1) + 0.5) * _CELL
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
    crags: Points,
    stream: Stream,
) -> NDArray[np.bool_]:
    true_depth, places = _depth(plate.outline, places), places + crags
    depth = _depth(plate.outline, places)
    # Land is certain where `raised` is above 0, and impossible where `room` is below.
    raised, room = np.full(depth.shape, -np.inf), depth - _SHELF
    for start, end in _islands(plate, bridges, stream):
        island = stream.between(40, 54) - _from_segment(places, start, end)[0] + 0.1 * hills
        raised = np.maximum(raised, np.minimum(island, true_depth - _NARROWEST_SHELF))
        room = np.minimum(room, -island - _STRAIT)
    # Heights fall ever faster toward the limit, so that no coast runs straight along it.
    heights = 0.85 * np.minimum(room, 200) - 700 / room.clip(1) + hills
    for _ in range(1 + plate.territories // 5):
        heights -= _gulf(plate, places, stream)
    for bridge in bridges:
        off, along = _from_segment(places, bridge.place, plate.middle)
        neck = bridge.width / 2 + 25 * along - off
        raised = np.maximum(raised, neck)
        heights += 1.2 * (neck + 70).clip(0, 70)
    heights[(room <= 0) | (true_depth < _NARROWEST_SHELF)] = -np.inf
    heights[raised > 0] = np.inf
    heights[true_depth < -1e-6] = -np.inf
    cells = plate.territories * TYPICAL_AREA * 1.05 / _CELL**2
    sea_level = np.sort(heights, axis=None)[-min(int(cells), heights.size)]
    is_land: NDArray[np.bool_] = heights > min(sea_level, 1e9)
    offshore = (true_depth > 2 * _SHELF - _NARROWEST_SHELF) & ~is_land
    return is_land | _islets(is_land, places, offshore, 1 + plate.territories // 4, stream)


def _gulf(plate: Plate, places: Points, stream: Stream) -> Field:
    """How much a trough from the plate's edge toward its middle lowers each place."""
    shore = plate.outline.exterior.interpolate(stream.between(0, 1), normalized=True)
    mouth = shapely.get_coordinates(shore)[0]
    head = mouth + (plate.middle - mouth) * stream.between(0.5, 0.85) + 160 * stream.shares(2) - 80
    off, along = _from_segment(places, mouth, head)
    lowered: Field = 260 * np.exp(-((off / (stream.between(30, 55) - 14 * along)) ** 2))
    return lowered


def _islets(
    is_land: NDArray[np.bool_],
    places: Points,
    offshore: NDArray[np.bool_],
    count: int,
    stream: Stream,
) -> NDArray[np.bool_]:
    """Small islands near the coast, which belong to the nearest territory."""
    islets = np.zeros_like(is_land)
    land, sea = places[::3, ::3][is_land[::3, ::3]], places[offshore]
    if len(land) and len(sea):
        spots = sea[(stream.shares(8 * count) * len(sea)).astype(int)]
        gaps = distances(spots, land).min(axis=1)
        for spot in spots[(gaps > 36) & (gaps < 60)][:count]:
            off, _ = _from_segment(places, spot, spot + 44 * stream.shares(2) - 22)
            islets |= offshore & (off < stream.between(10, 17))
    return islets


def _islands(
    plate: Plate, bridges: Sequence[Bridge], stream: Stream
) -> list[tuple[Points, Points]]:
    """The two ends of each large island's ridge. They lie in the plate's corners."""
    inner = plate.outline.buffer(-84)
    wanted = int(stream.between(0.3, 1.5 + plate.territories / 9))
    taken = [bridge.place for bridge in bridges]
    ridges: list[tuple[Points, Points]] = []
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
    way, across, down = end - start, places[..., 0] - start[0], places[..., 1] - start[1]
    along = ((across * way[0] + down * way[1]) / max((way**2).sum(), 1)).clip(0, 1)
    return np.sqrt((across - along * way[0]) ** 2 + (down - along * way[1]) ** 2), along


def _traced(is_land: NDArray[np.bool_]) -> BaseGeometry:
    masses = [
        Polygon(_smoothed(mass.exterior), [_smoothed(lake) for lake in mass.interiors])
        for mass in _cell_outlines(is_land)
    ]
    land = shapely.MultiPolygon(masses).simplify(0.4, preserve_topology=False)
    # Closes the cracks and drops the threads, which would not show whether two lands touch.
    land = land.buffer(2.5, quad_segs=3).buffer(-5, quad_segs=3).buffer(2.5, quad_segs=3)
    return shapely.union_all(
        [
            Polygon(mass.exterior, [r for r in mass.interiors if Polygon(r).area > _SMALLEST_LAKE])
            for mass in parts(land.simplify(0.4, preserve_topology=False))
            if mass.area > _SMALLEST_ISLET
        ]
    )


def _cell_outlines(is_land: NDArray[np.bool_]) -> list[Polygon]:
    sides = []
    for axis, step in ((0, (1, 0)), (1, (0, 1))):
        starts = np.argwhere(np.diff(is_land, axis=axis, prepend=False, append=False))[:, ::-1]
        sides.append(np.stack([starts, starts + step], axis=1))
    lines = np.asarray(shapely.linestrings(np.vstack(sides)))
    faces = shapely.get_parts(shapely.polygonize(lines))
    columns, rows = shapely.get_coordinates(shapely.point_on_surface(faces)).astype(int).T
    return list(faces[is_land[rows, columns]])


def _smoothed(ring: BaseGeometry) -> Points:
    """Without the steps of the grid, and in the drawing's units."""
    points = shapely.get_coordinates(ring)[:-1]
    for _ in range(2):
        points = (np.roll(points, 1, axis=0) + 2 * points + np.roll(points, -1, axis=0)) / 4
    return points * _CELL
