"""Cuts the land into territories."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from kamchatka.mapmaking.drawing.geometry import Points, distances, parts
from kamchatka.mapmaking.drawing.outlines import Pair, shared_lines
from kamchatka.mapmaking.generating.plates import Plate
from kamchatka.mapmaking.generating.stream import Stream
from kamchatka.mapmaking.generating.warp import Warp

# A shorter border is hard to tell from a corner.
SHORTEST_BORDER = 18
# What an island needs to be a territory of its own.
_LEAST_AREA = 5000
_LEAST_RADIUS = 26
_SAMPLE_STEP = 17
# A cut runs this far past the coast, so that it still reaches it once both are warped.
_OVERSHOOT = 2.5
_CUTS_TRIED = 3
_FLOODINGS = 5


@dataclass(frozen=True)
class Lands:
    """The territories, continent by continent."""

    shapes: list[BaseGeometry]
    # The plate of each.
    homes: list[int]
    touching: dict[Pair, BaseGeometry]


def divide(land: BaseGeometry, plates: Sequence[Plate], stream: Stream) -> Lands | None:
    """None if this land has no room for some territory."""
    cuts, hearts, homes = [_seams(plates)], [], []
    for home, plate in enumerate(plates):
        pieces = [p for p in parts(land.intersection(plate.outline)) if _has_room(p)]
        if not pieces:
            return None
        for piece, count in _shared_out(pieces, plate.territories):
            lines, middles = _cut(piece, count, stream)
            cuts.append(lines)
            hearts += middles
            homes += [home] * len(middles)
    if len(hearts) != sum(plate.territories for plate in plates):
        return None
    warp = Warp(stream)
    land, cuts = shapely.make_valid(warp(land)), [warp(lines) for lines in cuts]
    hearts = [warp(heart) for heart in hearts]
    for _ in range(_FLOODINGS):
        if not (shapes := _territories(land, cuts, hearts)):
            return None
        touching = shared_lines(shapes)
        unclear = [line for line in touching.values() if line.length < SHORTEST_BORDER]
        if not unclear:
            return Lands(shapes, homes, touching)
        land = land.difference(shapely.union_all([_lake(line, stream) for line in unclear]))
    return None


def _seams(plates: Sequence[Plate]) -> BaseGeometry:
    """Each edge between two plates, once."""
    edges = [
        plate.outline.exterior.intersection(earlier.outline.buffer(0.01))
        for index, plate in enumerate(plates)
        for earlier in plates[:index]
        if shapely.dwithin(plate.outline, earlier.outline, 0.01)
    ]
    return shapely.union_all(edges)


def _has_room(piece: Polygon) -> bool:
    return piece.area > _LEAST_AREA and _radius(piece) > _LEAST_RADIUS


def _radius(shape: Polygon) -> float:
    return float(shapely.maximum_inscribed_circle(shape, 3).length)


def _shared_out(pieces: list[Polygon], territories: int) -> list[tuple[Polygon, int]]:
    pieces = sorted(pieces, key=lambda piece: -piece.area)[:territories]
    areas, counts = shapely.area(pieces), np.ones(len(pieces), dtype=int)
    while counts.sum() < territories:
        counts[(areas / (counts + 0.6)).argmax()] += 1
    return list(zip(pieces, counts.tolist(), strict=True))


def _cut(piece: Polygon, count: int, stream: Stream) -> tuple[BaseGeometry, list[BaseGeometry]]:
    """The borders within a piece of land, and a point in each territory."""
    if count == 1:
        return shapely.LineString(), [piece.point_on_surface()]
    left, top, right, bottom = piece.bounds
    grid = np.mgrid[left:right:_SAMPLE_STEP, top:bottom:_SAMPLE_STEP].reshape(2, -1).T
    samples = grid[shapely.contains_xy(piece, grid)]
    rough = piece.simplify(4)
    tries = [shapely.MultiPoint(_spread(samples, count, stream)) for _ in range(_CUTS_TRIED)]
    sites = min(tries, key=lambda sites: _awkwardness(sites, rough))
    lines = _edges(sites, piece).intersection(piece.buffer(_OVERSHOOT, join_style="bevel"))
    return lines, [body.point_on_surface() for body in _bodies(sites, piece)]


def _spread(samples: Points, count: int, stream: Stream) -> Points:
    """K-means, stopped early enough that the territories still differ in size."""
    middles = samples[[int(stream.between(0, len(samples)))]]
    away = np.full(len(samples), np.inf)
    for luck in 1 + stream.shares(count - 1, len(samples)):
        away = np.minimum(away, distances(samples, middles[-1:])[:, 0])
        middles = np.vstack([middles, samples[(away * luck).argmax()]])
    for _ in range(4):
        owners = distances(samples, middles).argmin(axis=1)
        sizes = np.bincount(owners, minlength=count)
        sums = np.stack([np.bincount(owners, axis, count) for axis in samples.T], axis=1)
        middles = (sums + middles) / (sizes + 1)[:, None]
    return middles + stream.shares(count, 2)


def _edges(sites: BaseGeometry, piece: BaseGeometry) -> BaseGeometry:
    around = piece.envelope.buffer(5, join_style="mitre")
    return shapely.voronoi_polygons(sites, extend_to=around, only_edges=True)


def _bodies(sites: BaseGeometry, piece: BaseGeometry) -> list[Polygon]:
    """The largest part of the piece in each site's cell."""
    cells = shapely.get_parts(shapely.voronoi_polygons(sites, extend_to=piece))
    owned = [parts(own) for own in shapely.intersection(cells, piece)]
    return [max(own, key=lambda part: part.area) for own in owned if own]


def _awkwardness(sites: BaseGeometry, piece: BaseGeometry) -> float:
    """Counts borders that are too short, land cut off from its territory, and thin territories."""
    lengths = shapely.length(shapely.intersection(shapely.get_parts(_edges(sites, piece)), piece))
    bodies = _bodies(sites, piece)
    cut_off = piece.area - shapely.area(bodies).sum()
    thin = sum(_radius(body) < _LEAST_RADIUS + 8 for body in bodies)
    short = ((lengths > 0) & (lengths < 1.4 * SHORTEST_BORDER)).sum()
    return float(short + cut_off / 2500 + 3 * thin)


def _territories(
    land: BaseGeometry, cuts: Sequence[BaseGeometry], hearts: Sequence[BaseGeometry]
) -> list[BaseGeometry]:
    """A face with no heart goes to the neighbour that it touches most, or else to the nearest."""
    coasts = shapely.boundary(np.array(parts(land)))
    lines = shapely.union_all(shapely.GeometryCollection([*coasts, *cuts]))
    faces = shapely.get_parts(shapely.polygonize(shapely.get_parts(lines)))
    shapely.prepare(land)
    faces = faces[shapely.contains(land, shapely.point_on_surface(faces))]
    seats = shapely.STRtree(faces).nearest(np.array(hearts))
    owners = {face: territory for territory, face in enumerate(seats.tolist())}
    if len(owners) < len(hearts):
        return []
    contacts = sorted(shared_lines(list(faces)).items(), key=lambda item: -item[1].length)
    while reached := next(((a, b) for (a, b), _ in contacts if (a in owners) != (b in owners)), ()):
        owned, stray = reached if reached[0] in owners else reached[::-1]
        owners[stray] = owners[owned]
    islets = [face for face in range(len(faces)) if face not in owners]
    nearest = shapely.STRtree(faces[seats]).nearest(shapely.centroid(faces[islets]))
    owners.update(zip(islets, nearest.tolist(), strict=True))
    owned_faces: list[list[BaseGeometry]] = [[] for _ in hearts]
    for index, face in enumerate(faces):
        owned_faces[owners[index]].append(face)
    return [shapely.coverage_union_all(own) for own in owned_faces]


def _lake(border: BaseGeometry, stream: Stream) -> BaseGeometry:
    """Water over a border that is too short, so that the two territories plainly do not meet."""
    angles = np.linspace(0, 2 * np.pi, 28, endpoint=False)
    lobes = np.sin(angles[:, None] * (2, 3, 5) + 2 * np.pi * stream.shares(3)) @ (4, 3, 1.5)
    shore = np.stack([np.cos(angles), np.sin(angles)], axis=1) * (19 + lobes)[:, None]
    lake = Polygon(shore + shapely.get_coordinates(border.centroid))
    return lake.union(border.buffer(7, quad_segs=3))
