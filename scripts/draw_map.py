"""Draws the app's world map from map_plan.toml, into pwa/src/api/drawings/world.json.

The coasts are Natural Earth's (public domain), from the npm package world-atlas. The result is
committed: run this only after changing the plan.
"""

import json
import math
import subprocess
import tarfile
import tempfile
import tomllib
from itertools import combinations
from pathlib import Path
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import LineString, Point, Polygon
from shapely.geometry.base import BaseGeometry
from shapely.ops import nearest_points, polygonize, polylabel

ROOT = Path(__file__).parent.parent
PLAN = Path(__file__).with_name("map_plan.toml")
BOARD = ROOT / "scripts/boards/world.json"
OUTPUT = ROOT / "pwa/src/api/drawings/world.json"
ATLAS = "world-atlas@2.0.2"
SMALLEST_ISLAND = 150
SMALLEST_LAKE = 400
MOST_FIGURES = 8

Points = NDArray[np.float64]
Table = dict[str, Any]


def fetch_land() -> list[Polygon]:
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["npm", "pack", "--silent", ATLAS], cwd=folder, check=True)
        with tarfile.open(next(Path(folder).iterdir())) as package:
            file = package.extractfile("package/land-50m.json")
            assert file is not None
            topology = json.load(file)
    scale, shift = topology["transform"]["scale"], topology["transform"]["translate"]
    arcs = [np.cumsum(arc, axis=0) * scale + shift for arc in topology["arcs"]]

    def ring(indexes: list[int]) -> Points:
        points: Points = np.vstack([arcs[i] if i >= 0 else arcs[~i][::-1] for i in indexes])
        # Chukotka crosses the 180th meridian.
        points[:, 0] = np.unwrap(points[:, 0], period=360)
        if points[:, 0].min() < -190:
            points[:, 0] += 360
        return points

    polygons = topology["objects"]["land"]["geometries"][0]["arcs"]
    return [Polygon(ring(rings[0]), [ring(hole) for hole in rings[1:]]) for rings in polygons]


class Warp:
    """The thin-plate spline that takes each pin from the globe to its place on the board."""

    def __init__(self, pins: list[list[float]]) -> None:
        self.sources, targets = np.array(pins)[:, :2], np.array(pins)[:, 2:]
        terms = self.terms(self.sources)
        constraints = np.hstack([terms[:, -3:].T, np.zeros((3, 3))])
        self.weights = np.linalg.solve(
            np.vstack([terms, constraints]), np.vstack([targets, np.zeros((3, 2))])
        )

    def terms(self, points: Points) -> Points:
        squares = ((points[:, None] - self.sources) ** 2).sum(axis=2)
        return np.hstack([squares * np.log(squares + 1e-9), np.ones((len(points), 1)), points])

    def __call__(self, shape: BaseGeometry) -> BaseGeometry:
        return shapely.transform(shape, lambda points: self.terms(points) @ self.weights)


def parts(shape: BaseGeometry) -> list[Polygon]:
    return [part for part in shapely.get_parts(shape) if isinstance(part, Polygon)]


def smooth_coast(land: BaseGeometry) -> BaseGeometry:
    rounded = land.buffer(2).buffer(-4.5).buffer(2.5)
    return shapely.union_all(
        [
            Polygon(part.exterior, [r for r in part.interiors if Polygon(r).area > SMALLEST_LAKE])
            for part in parts(rounded)
            if part.area > SMALLEST_ISLAND
        ]
    )


def meander(line: BaseGeometry) -> LineString:
    """Makes a ruled line wander like a river. Its ends stay, so that borders still meet."""
    points = shapely.get_coordinates(line.segmentize(1.5))
    for _ in range(14):
        points[1:-1] = (points[:-2] + points[1:-1] + points[2:]) / 3
    along = np.concatenate([[0], np.cumsum(np.hypot(*np.diff(points, axis=0).T))])
    phases = np.random.default_rng(int(points[0].sum())).uniform(0, math.tau, 3)
    sway = np.sin(along[:, None] / [9.5, 4.7, 2.6] + phases) @ [1.7, 1.0, 0.4]
    sway *= np.minimum(1, np.minimum(along, along[-1] - along) / 10)
    tangents = np.gradient(points, axis=0)
    normals = tangents[:, ::-1] * [1, -1] / np.hypot(*tangents.T)[:, None]
    return LineString(points + normals * sway[:, None])


def strokes(lines: list[Table]) -> BaseGeometry:
    return shapely.union_all([meander(LineString(s["line"])).buffer(s["radius"]) for s in lines])


def draw_territories(plan: Table, globe: list[Polygon]) -> dict[str, BaseGeometry]:
    lands, borders, seeds = [], [], []
    for piece in plan["pieces"].values():
        warp = Warp(piece["pins"])
        masses = [m for m in globe if any(m.contains(Point(p)) for p in piece["land"])]
        land = shapely.union_all([mass.buffer(0) for mass in masses])
        if "within" in piece:
            land = land.intersection(Polygon(piece["within"]))
        lands.append(warp(land.segmentize(0.5)).buffer(0).buffer(piece.get("grow", 1)))
        borders += [meander(warp(LineString(line))) for line in piece.get("borders", [])]
        seeds += [(name, warp(Point(place))) for name, place in piece["seeds"].items()]
    retouch = plan["retouch"]
    borders += [meander(LineString(line)) for line in retouch["borders"]]
    land = shapely.union_all([*lands, strokes(retouch["land"])])
    land = smooth_coast(land.difference(strokes(retouch["water"])))

    lines = shapely.union_all([land.boundary, *borders], grid_size=0.01)
    faces = list(polygonize(lines))
    faces = [face for face in faces if land.contains(face.representative_point())]
    faces = list(shapely.coverage_simplify(faces, 0.9))
    seeded = [(name, min(faces, key=seed.distance)) for name, seed in seeds]
    shapes: dict[str, list[Polygon]] = {name: [] for name, _ in seeds}
    for face in faces:
        name, _ = min(seeded, key=lambda s: (s[1] is not face, s[1].distance(face)))
        shapes[name].append(face)
    return {name: shapely.union_all(own) for name, own in shapes.items()}


def waters(continents: list[BaseGeometry]) -> list[BaseGeometry]:
    """A smooth rim of sea round each continent and its islands, up to halfway to the next."""
    coasts = [shapely.get_coordinates(land.buffer(-1).segmentize(5)) for land in continents]
    places, firsts = np.unique(np.vstack(coasts).round(), axis=0, return_index=True)
    owners = np.repeat(range(len(coasts)), [len(coast) for coast in coasts])[firsts]
    cells = shapely.get_parts(shapely.voronoi_polygons(shapely.MultiPoint(places), ordered=True))
    rims = []
    for index, land in enumerate(continents):
        rim = shapely.union_all([Polygon(p.exterior) for p in parts(land.buffer(64).buffer(-48))])
        nearest = shapely.union_all(cells[owners == index])
        rims.append(rim.intersection(nearest).buffer(-10).buffer(7).simplify(0.25))
    return rims


def path(shape: BaseGeometry) -> str:
    """SVG path data, in relative steps since those compress well."""
    closed = shape.area > 0
    text = ""
    for line in shapely.get_parts(shape.boundary if closed else shape):
        tenths = np.rint(shapely.get_coordinates(line) * 10)
        steps = " ".join(f"{n / 10:g}" for n in np.diff(tenths, axis=0).flat)
        steps = steps.replace(" -", "-")
        text += f"M{tenths[0, 0] / 10:g} {tenths[0, 1] / 10:g}l{steps}{'z' if closed else ''}"
    return text


def lane(a: BaseGeometry, b: BaseGeometry) -> list[list[int]]:
    """The shortest crossing between the bodies of two territories, bowed a little."""
    start, end = (np.array(p.coords[0]) for p in nearest_points(a.buffer(-4), b.buffer(-4)))
    bend = (start + end) / 2 + (end - start)[::-1] * [0.12, -0.12]
    return [[round(x), round(y)] for x, y in (start, bend, end)]


def posts(shape: BaseGeometry, badge: list[int]) -> list[list[int]]:
    """Where the figures stand: close round the badge, clear of it, of the name and each other."""
    steps = [(x, y) for x in range(-78, 79, 3) for y in range(-78, 79, 3)]
    clear = [(x, y) for x, y in steps if math.hypot(x, y) > 27 and (y < 4 or y > 56)]
    inland = shape.buffer(-3)
    chosen: list[list[int]] = []
    for x, y in sorted(clear, key=lambda step: math.hypot(*step)):
        post = [badge[0] + x, badge[1] + y]
        feet = Point(post[0], post[1] + 9)
        if inland.contains(feet) and all(math.dist(post, other) > 21 for other in chosen):
            chosen.append(post)
    return chosen[:MOST_FIGURES]


def describe(name: str, shape: BaseGeometry, plan: Table) -> Table:
    widest = polylabel(max(parts(shape), key=lambda part: part.area), 0.5)
    badge = plan["badges"].get(name, [round(widest.x), round(widest.y)])
    return {
        "badge": badge,
        "posts": posts(shape, badge),
        "box": [round(edge) for edge in shape.bounds],
        "path": path(shape),
    }


def main() -> None:
    plan = tomllib.loads(PLAN.read_text())
    board = json.loads(BOARD.read_text())
    shapes = draw_territories(plan, fetch_land())
    continent_of = {t["id"]: t["continent"] for t in board["territories"]}
    continents = [
        shapely.union_all([shapes[t] for t in shapes if continent_of[t] == continent["id"]])
        for continent in board["continents"]
    ]
    divides = shapely.union_all([a.intersection(b) for a, b in combinations(continents, 2)])
    drawing = {
        "credit": "Coasts after Natural Earth (public domain). Made by scripts/draw_map.py.",
        "width": plan["width"],
        "height": plan["height"],
        "compass": plan["compass"],
        "continents": [
            {
                "id": c["id"],
                "bonus": c["bonus"],
                "label": plan["labels"][c["id"]],
                "waters": path(w),
            }
            for c, w in zip(board["continents"], waters(continents), strict=True)
        ],
        "divides": path(shapely.line_merge(divides)),
        "lanes": [
            {"ends": [a, b], "curve": plan["lanes"].get(f"{a}-{b}") or lane(shapes[a], shapes[b])}
            for a, b, *_ in board["borders"]
            if not shapes[a].intersects(shapes[b]) and {a, b} != {g["from"] for g in plan["gates"]}
        ],
        "gates": plan["gates"],
        "territories": [
            {"id": name, "continent": continent, **describe(name, shapes[name], plan)}
            for name, continent in continent_of.items()
        ],
    }
    OUTPUT.write_text(json.dumps(drawing, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main()
