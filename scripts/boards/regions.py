"""Divides land into territories, each of which is what lies nearest to its seeds."""

from collections import defaultdict

import numpy as np
import shapely
from shapely import LineString, Point, Polygon
from shapely.geometry.base import BaseGeometry

from kamchatka.mapmaking.drawing.geometry import parts
from scripts.boards.atlas import Points
from scripts.boards.coasts import bend, faces_of, meander

# A border between two others is stretched to this, so that nobody takes it for a corner.
SHORTEST_BORDER = 34

Seed = tuple[str, BaseGeometry]


def divide(land: BaseGeometry, seeds: list[Seed]) -> dict[str, BaseGeometry]:
    """An island with no seed goes to the nearest territory."""
    masses = parts(land)
    seeds_on: dict[Polygon, list[Seed]] = defaultdict(list)
    for seed in seeds:
        seeds_on[min(masses, key=seed[1].distance)].append(seed)
    borders = [line for mass, own in seeds_on.items() for line in _borders(mass, own)]
    faces = faces_of(land, borders)
    owners = {min(faces, key=place.distance): name for name, place in seeds}
    # What a cell holds beyond a bay goes to the territory on that shore.
    while strays := [face for face in faces if face not in owners]:
        for stray in sorted(strays, key=lambda face: -face.area):
            touching = [face for face in owners if face.intersects(stray)]
            if touching:
                owners[stray] = owners[max(touching, key=lambda f: f.intersection(stray).length)]
        if not any(stray in owners for stray in strays):
            owners[strays[0]] = owners[min(owners, key=strays[0].distance)]
    return {
        name: shapely.union_all([face for face in faces if owners[face] == name])
        for name in dict(seeds)
    }


def _borders(mass: Polygon, seeds: list[Seed]) -> list[LineString]:
    if len(dict(seeds)) == 1:
        return []
    places = shapely.MultiPoint(shapely.get_coordinates([place for _, place in seeds]))
    cells = parts(shapely.voronoi_polygons(places, extend_to=mass.buffer(50), ordered=True))
    regions = [
        shapely.union_all([cell for cell, (n, _) in zip(cells, seeds, strict=True) if n == name])
        for name in dict(seeds)
    ]
    edges = shapely.union_all([region.boundary for region in regions], grid_size=0.01)
    # A border runs a little way out to sea, so that it still cuts the coast after it has wandered.
    ashore = shapely.line_merge(edges.intersection(mass.buffer(12)))
    lines = _stretched([shapely.get_coordinates(line) for line in shapely.get_parts(ashore)], mass)
    return [
        part
        for line in lines
        for part in shapely.get_parts(meander(_rounded(line)).intersection(mass.buffer(1)))
        if not part.is_empty
    ]


def _stretched(lines: list[Points], mass: Polygon) -> list[Points]:
    moves: dict[tuple[float, ...], Points] = defaultdict(lambda: np.zeros(2))
    for line in lines:
        ashore = LineString(line).intersection(mass).length
        inland = [end for end in (0, -1) if mass.contains(Point(line[end]))]
        for end in inland if ashore < SHORTEST_BORDER else []:
            outward = line[end] - line[-1 - end]
            step = (SHORTEST_BORDER - ashore) / len(inland)
            moves[tuple(line[end])] += outward / np.hypot(*outward) * step
    stretched = []
    for line in lines:
        along = np.concatenate([[0], np.cumsum(np.hypot(*np.diff(line, axis=0).T))])[:, None]
        share = along / along[-1]
        stretched.append(
            line + moves[tuple(line[0])] * (1 - share) + moves[tuple(line[-1])] * share
        )
    return stretched


def _rounded(line: Points) -> LineString:
    """Takes the corners off a cell, and bends its sides: cells alone look like a honeycomb."""
    points = shapely.get_coordinates(LineString(line).segmentize(6))
    for _ in range(8):
        points[1:-1] = (points[:-2] + points[1:-1] + points[2:]) / 3
    return LineString(bend(points, 4.5, 21))
