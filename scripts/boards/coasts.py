"""A plan's land on the board: pieces of the globe, bent into place, retouched and smoothed."""

import math
from dataclasses import dataclass

import numpy as np
import shapely
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry
from shapely.ops import polygonize

from kamchatka.mapmaking.drawing.geometry import parts
from scripts.boards.atlas import Points, land_masses
from scripts.boards.plan import Table
from scripts.boards.warps import Warp, moved, pinned, projected

SMALLEST_ISLAND = 150
SMALLEST_LAKE = 400


@dataclass(frozen=True)
class Piece:
    on_globe: BaseGeometry
    warp: Warp
    grow: float

    def place(self, shape: BaseGeometry) -> BaseGeometry:
        return shapely.transform(shape, self.warp)


def pieces_of(plan: Table) -> dict[str, Piece]:
    globe = land_masses(plan.get("detail", "50m"))
    pieces = {}
    for name, piece in plan["pieces"].items():
        found = shapely.STRtree(globe).query(shapely.points(piece["land"]), "within")
        if len(found[0]) < len(piece["land"]):
            raise ValueError(f"A point of the piece {name} is in the sea.")
        land = shapely.union_all([globe[i].buffer(0) for i in sorted(set(found[1]))])
        if "within" in piece:
            land = land.intersection(Polygon(piece["within"]))
        if "inland" in piece:
            land = land.intersection(_ragged(piece["inland"]))
        if "pins" in piece:
            warp = pinned(piece["pins"], plan.get("scale", 1))
        else:
            zoom, shift = piece.get("zoom", 1), piece.get("shift", [0, 0])
            warp = moved(projected(**plan["projection"]), piece["land"][0], zoom, shift)
        pieces[name] = Piece(land, warp, piece.get("grow", 1))
    return pieces


def _ragged(outline: list[list[float]]) -> BaseGeometry:
    """Where a board ends in the middle of the land, its edge wanders as a border does."""
    ring = np.array([*outline, outline[0]], float)
    scale = 900 / np.ptp(ring[:, 0])
    rounded = Polygon(ring * scale).buffer(-20).buffer(20).exterior.segmentize(3)
    bent = bend(shapely.get_coordinates(rounded), 6, 15)
    wandering = shapely.get_coordinates(meander(LineString(bent)))
    return Polygon(wandering / scale).buffer(0)


def land_of(plan: Table, pieces: dict[str, Piece]) -> BaseGeometry:
    lands = [p.place(p.on_globe.segmentize(0.5)).buffer(0).buffer(p.grow) for p in pieces.values()]
    added, removed = (_strokes(plan["retouch"][k], plan.get("scale", 1)) for k in ("land", "water"))
    return _smooth(shapely.union_all([*lands, added]).difference(removed))


def _smooth(land: BaseGeometry) -> BaseGeometry:
    rounded = land.buffer(2).buffer(-4.5).buffer(2.5)
    return shapely.union_all(
        [
            Polygon(part.exterior, [r for r in part.interiors if Polygon(r).area > SMALLEST_LAKE])
            for part in parts(rounded)
            if part.area > SMALLEST_ISLAND
        ]
    )


def bend(points: Points, sway: float, stretch: float) -> Points:
    """Moves each point by where it is, so that lines that met still meet."""
    return points + sway * np.sin(points[:, ::-1] / stretch + 1.5 * np.sin(points / stretch / 1.76))


def meander(line: BaseGeometry) -> LineString:
    """Makes a ruled line wander like a river. Its ends stay, so that borders still meet."""
    points = shapely.get_coordinates(line.segmentize(1.5))
    for _ in range(14):
        points[1:-1] = (points[:-2] + points[1:-1] + points[2:]) / 3
    along = np.concatenate([[0], np.cumsum(np.hypot(*np.diff(points, axis=0).T))])
    phases = np.random.default_rng(abs(int(points[0].sum()))).uniform(0, math.tau, 3)
    sway = np.sin(along[:, None] / [9.5, 4.7, 2.6] + phases) @ [1.7, 1.0, 0.4]
    sway *= np.minimum(1, np.minimum(along, along[-1] - along) / 10)
    tangents = np.gradient(points, axis=0)
    normals = tangents[:, ::-1] * [1, -1] / np.hypot(*tangents.T)[:, None]
    return LineString(points + normals * sway[:, None])


def _strokes(strokes: list[Table], scale: float) -> BaseGeometry:
    return shapely.union_all(
        [
            meander(LineString(np.array(s["line"]) * scale)).buffer(s["radius"] * scale)
            for s in strokes
        ]
    )


def faces_of(land: BaseGeometry, borders: list[LineString]) -> list[Polygon]:
    """The land cut along the borders. Faces that meet share their edges exactly."""
    lines = shapely.union_all([land.boundary, *borders], grid_size=0.01)
    faces = [face for face in polygonize(lines) if land.contains(face.representative_point())]
    return list(shapely.coverage_simplify(faces, 0.9))
