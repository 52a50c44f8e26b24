"""Puts a drawing together from its parts."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import shapely
from shapely.geometry.base import BaseGeometry

from kamchatka.boards.drawing import Drawing, DrawnContinent, DrawnTerritory, Lane
from kamchatka.boards.flaws import Flaw, Unplayable
from kamchatka.boards.identity import DrawnBoard, sealed
from kamchatka.boards.validation import check_board, check_drawing
from kamchatka.mapmaking.drawing.badges import badges, posts
from kamchatka.mapmaking.drawing.chart import Chart
from kamchatka.mapmaking.drawing.frame import Frame, frame_for
from kamchatka.mapmaking.drawing.geometry import area_path, line_path, whole
from kamchatka.mapmaking.drawing.labels import Lettering, label_box
from kamchatka.mapmaking.drawing.lanes import Router, crossings
from kamchatka.mapmaking.drawing.outlines import outlines, shared_lines
from kamchatka.mapmaking.drawing.retouch import Retouch
from kamchatka.mapmaking.drawing.tints import tints
from kamchatka.mapmaking.drawing.waters import waters
from kamchatka.rules import Board
from kamchatka.rules.board import members

_SHORE = 4
_FINE_CELLS = 400_000
# Each continent's label sums a whole chart.
_COARSE_CELLS = 80_000


def draw(
    board: Board,
    shapes: Sequence[BaseGeometry],
    *,
    names: Mapping[str, Mapping[str, str]] | None = None,
    board_names: Mapping[str, str] | None = None,
    credit: str = "",
    wraps: bool = False,
    retouch: Retouch | None = None,
) -> DrawnBoard:
    """The board with its drawing and its id. Raises `Unplayable`.

    `shapes` are in board order, in any units with y down, and neighbours share exact edges.
    `names` has the other languages, by a territory's id or by "continent:" and a continent's.
    """
    check_board(board)
    _check_shapes(board, shapes)
    names, retouch = names or {}, retouch or Retouch()
    frame = Frame(*retouch.size) if retouch.size else frame_for(shapes, wraps=wraps)
    shapes = outlines([shapely.transform(shape, frame.place) for shape in shapes])
    inlands = [shape.buffer(-_SHORE, quad_segs=2) or shape for shape in shapes]
    shapely.prepare(inlands)
    shared, chart = shared_lines(shapes), Chart(shapes, frame, _FINE_CELLS)
    given = {board.index[t]: frame.place(point)[0] for t, point in retouch.badges.items()}
    places = badges(shapes, frame, given)
    router = Router(inlands, shared, places, chart)
    lanes, gates = _lanes(board, crossings(board, shared), router, frame, retouch, wraps=wraps)
    lettering = Lettering(Chart(shapes, frame, _COARSE_CELLS), places, [*lanes, *gates])
    colors = tints(board, places, shared, retouch.tints)
    continents = _continents(board, shapes, names, colors, lettering, chart, frame, retouch)
    homes = [territory.continent for territory in board.territories]
    walled = {(a, b) for a, b in shared if b not in board.neighbors[a] + board.attackers[a]}
    drawing = Drawing(
        frame.width,
        frame.height,
        tuple(
            DrawnTerritory(
                t.id,
                t.continent,
                {"en": t.name, **names.get(t.id, {})},
                area_path(shape),
                whole(badge),
                whole(shapely.bounds(shape)),
                posts(inland, badge, places),
            )
            for t, shape, inland, badge in zip(
                board.territories, shapes, inlands, places, strict=True
            )
        ),
        continents,
        divides=line_path(line for (a, b), line in shared.items() if homes[a] != homes[b]),
        walls=line_path(line for pair, line in shared.items() if pair in walled),
        lanes=tuple(lanes),
        gates=tuple(gates),
        compass=(
            lettering.compass() if retouch.compass is None else whole(frame.place(retouch.compass))
        ),
        names={"en": board.title or "Board", **(board_names or {})},
        credit=credit,
    )
    check_drawing(drawing, board)
    return sealed(board, drawing)


def _check_shapes(board: Board, shapes: Sequence[BaseGeometry]) -> None:
    for territory, shape in zip(board.territories, shapes, strict=True):
        if not shape.area > 0:
            detail = f"{territory.name} has no shape to draw."
            raise Unplayable(Flaw("bad_drawing", detail, territory.name, territory=territory.id))


def _lanes(
    board: Board,
    needed: Sequence[tuple[int, int, bool]],
    router: Router,
    frame: Frame,
    retouch: Retouch,
    *,
    wraps: bool,
) -> tuple[list[Lane], list[Lane]]:
    """The lanes, and the gates."""
    given = {ends: frame.place(curve) for ends, curve in retouch.lanes.items()}
    given |= {(b, a): curve[::-1] for (a, b), curve in given.items()}
    gates = [replace(gate, curve=whole(frame.place(gate.curve))) for gate in retouch.gates]
    gated = {frozenset((gate.source, gate.target)) for gate in gates}
    lanes = []
    for source, target, one_way in needed:
        ends = board.ids[source], board.ids[target]
        if frozenset(ends) in gated:
            continue
        if ends in given:
            lanes.append(Lane(*ends, whole(given[ends]), one_way))
        elif wraps and router.spans_the_map(source, target):
            gates += router.gate(Lane(*ends, (), one_way), source, target, gates)
        else:
            lanes.append(Lane(*ends, whole(router.curve(source, target)), one_way))
    return lanes, gates


def _continents(
    board: Board,
    shapes: Sequence[BaseGeometry],
    names: Mapping[str, Mapping[str, str]],
    colors: Sequence[int],
    lettering: Lettering,
    chart: Chart,
    frame: Frame,
    retouch: Retouch,
) -> tuple[DrawnContinent, ...]:
    held = {continent: members(mask) for continent, mask in board.continent_masks.items()}
    lands = {c: shapely.union_all([shapes[i] for i in own]) for c, own in held.items()}
    called = {c.id: {**names.get(f"continent:{c.id}", {}), "en": c.name} for c in board.continents}
    boxes = {continent: label_box(own.values()) for continent, own in called.items()}
    labels = {c: lettering.keep(frame.place(at), boxes[c]) for c, at in retouch.labels.items()}
    # A small continent has the least choice.
    for continent in sorted(lands, key=lambda continent: lands[continent].area):
        if continent not in labels:
            labels[continent] = lettering.label(lands[continent], held[continent], boxes[continent])
    rims = waters(list(lands.values()), chart, retouch.water_detail)
    return tuple(
        DrawnContinent(c.id, called[c.id], labels[c.id], area_path(rim), c.bonus, tint)
        for c, rim, tint in zip(board.continents, rims, colors, strict=True)
    )
