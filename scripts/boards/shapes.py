"""Each territory's shape on the board, by its id."""

import shapely
from shapely import LineString, Point, Polygon
from shapely.geometry.base import BaseGeometry

from scripts.boards.coasts import faces_of, land_of, meander, pieces_of
from scripts.boards.plan import Table, territories_of
from scripts.boards.regions import divide


def grown_shapes(plan: Table) -> dict[str, BaseGeometry]:
    """From the territories' seeds. A seed is bent with the piece that it lies on."""
    pieces = pieces_of(plan)
    seeds = []
    for territory in territories_of(plan):
        for seed in map(Point, territory["seeds"]):
            away = shapely.distance([piece.on_globe for piece in pieces.values()], seed)
            seeds.append((territory["id"], list(pieces.values())[away.argmin()].place(seed)))
    return divide(land_of(plan, pieces), seeds)


def ruled_shapes(plan: Table) -> dict[str, BaseGeometry]:
    """From the borders that the plan's pieces give."""
    pieces = pieces_of(plan)
    borders = [meander(LineString(line)) for line in plan["retouch"]["borders"]]
    seeds = []
    for name, piece in pieces.items():
        own = plan["pieces"][name]
        borders += [meander(piece.place(LineString(line))) for line in own.get("borders", [])]
        seeds += [(territory, piece.place(Point(at))) for territory, at in own["seeds"].items()]
    faces = faces_of(land_of(plan, pieces), borders)
    seeded = [(territory, min(faces, key=seed.distance)) for territory, seed in seeds]
    shapes: dict[str, list[Polygon]] = {territory: [] for territory, _ in seeds}
    for face in faces:
        territory, _ = min(seeded, key=lambda s: (s[1] is not face, s[1].distance(face)))
        shapes[territory].append(face)
    return {territory: shapely.union_all(own) for territory, own in shapes.items()}
