"""Holds a drawing against its board, by reading its paths as a screen would."""

import math
from itertools import combinations

import shapely

from kamchatka.boards.identity import hash_of, id_of
from kamchatka.boards.validation import check_board, check_drawing
from kamchatka.mapmaking.drawing.badges import BADGE_SPACING
from kamchatka.mapmaking.drawing.labels import label_box
from kamchatka.mapmaking.drawing.lanes import USABLE_LENGTH
from tests.boards.paths import area_of, lines_of


def assert_well_drawn(drawn):
    board, drawing = drawn.board, drawn.drawing
    check_board(board)
    check_drawing(drawing, board)
    assert (board.id, board.drawing_hash) == (id_of(board), hash_of(drawing))
    _assert_borders_show(board, drawing)
    _assert_nothing_is_covered(drawing)


def _assert_borders_show(board, drawing):
    shapes = [area_of(territory.path) for territory in drawing.territories]
    walls, divides = (lines_of(path).buffer(0.3) for path in (drawing.walls, drawing.divides))
    lanes = {(lane.source, lane.target): lane for lane in (*drawing.lanes, *drawing.gates)}
    lengths = {}
    for a, b in shapely.STRtree(shapes).query(shapes, "intersects").T.tolist():
        if a < b and not (shapes[a].is_empty or shapes[b].is_empty):
            # Rounding to whole units can leave a sliver, but none as large as a phone's pixel.
            assert shapes[a].intersection(shapes[b]).area < 4
            line = shapes[a].boundary.intersection(shapes[b].boundary)
            lengths[a, b] = lengths[b, a] = line.length
            if line.length > 2:
                is_border = b in board.neighbors[a] or a in board.neighbors[b]
                is_divide = board.territories[a].continent != board.territories[b].continent
                assert walls.contains(line) != is_border
                assert divides.contains(line) == is_divide
    for a, targets in enumerate(board.neighbors):
        for b in targets:
            there, back = (board.ids[a], board.ids[b]), (board.ids[b], board.ids[a])
            length = lengths.get((a, b), 0)
            if a not in board.neighbors[b]:
                assert lanes[there].one_way
            elif abs(length - USABLE_LENGTH) > 1:
                assert (there in lanes or back in lanes) == (length < USABLE_LENGTH)


def _assert_nothing_is_covered(drawing):
    badges = [territory.badge for territory in drawing.territories]
    assert min(math.dist(a, b) for a, b in combinations(badges, 2)) >= BADGE_SPACING
    labels = [shapely.box(*label_box(c.names.values()) + c.label * 2) for c in drawing.continents]
    assert not any(a.intersection(b).area for a, b in combinations(labels, 2))
    assert shapely.union_all(labels).distance(shapely.MultiPoint(badges)) >= 20
    sheet = shapely.box(0, 0, drawing.width, drawing.height)
    assert sheet.contains(shapely.MultiPoint(badges + [c.label for c in drawing.continents]))
