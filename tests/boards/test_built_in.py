"""Holds each built-in drawing to the board that the rules play on."""

import gzip
from functools import cache
from itertools import combinations

import numpy as np
import pytest
import shapely

from kamchatka.boards import BUILT_IN, WORLD, built_in_drawing, load_board
from kamchatka.boards.documents import to_json
from kamchatka.boards.identity import hash_of, id_of
from kamchatka.boards.validation import check_board, check_drawing
from tests.boards.paths import area_of, lines_of

# Games hold these ids. To change a board that has been released, add another beside it.
RELEASED = {
    "europe": "europe-b4307a16258804ac26bc",
    "large_world": "large_world-29dfb69cf0b5ca6cfdb7",
    "aegean": "aegean-aa0c5ee37d8965b58b63",
}
# In the drawing's units, of which a phone shows about two to a pixel.
SHORTEST_BORDER = 18
NARROWEST_SEA = 12
SHORTEST_LANE = 24


@pytest.fixture(params=["world", *RELEASED])
def board(request):
    return load_board(request.param)


@pytest.fixture
def drawing(board):
    return built_in_drawing(board.id)


@cache
def shapes_of(board_id):
    return {t.id: area_of(t.path) for t in built_in_drawing(board_id).territories}


@cache
def touching(board_id):
    """The pairs of territories that a player would take for touching."""
    ids, shapes = zip(*shapes_of(board_id).items(), strict=True)
    pairs = shapely.STRtree(shapes).query(shapes, "dwithin", NARROWEST_SEA).T
    return {frozenset((ids[a], ids[b])) for a, b in pairs if a < b}


def curve_of(lane):
    t = np.linspace(0, 1, 50)[:, None]
    start, bend, end = np.reshape(lane.curve, (3, 2))
    return shapely.LineString((1 - t) ** 2 * start + 2 * t * (1 - t) * bend + t**2 * end)


def ends_of(lane):
    return frozenset((lane.source, lane.target))


def test_a_released_board_never_changes():
    assert list(BUILT_IN) == ["world", *RELEASED.values()]


@pytest.mark.parametrize("name", RELEASED)
def test_an_id_holds_the_hash_of_its_board_and_that_of_its_drawing(name):
    board = load_board(name)
    assert board.id == id_of(board) == RELEASED[name]
    assert board.drawing_hash == hash_of(built_in_drawing(board.id))


def test_the_world_has_its_83_borders_and_none_of_the_later_fields():
    assert sum(map(len, WORLD.neighbors)) == 2 * 83
    assert (WORLD.title, WORLD.drawing_hash, WORLD.missions, WORLD.wild_cards) == ("", "", (), 0)


def test_it_passes_the_check_of_any_board(board, drawing):
    check_board(board)
    check_drawing(drawing, board)
    assert not board.has_one_way_borders


def test_everything_is_named_in_three_languages_and_no_two_territories_alike(drawing):
    for part in (drawing, *drawing.continents, *drawing.territories):
        assert part.names.keys() == {"en", "nb", "pl"}
        assert all(part.names.values())
    for language in drawing.names:
        assert len({t.names[language] for t in drawing.territories}) == len(drawing.territories)


def test_each_border_is_either_a_touch_or_a_lane_and_nothing_else_is(board, drawing):
    shapes, walls = shapes_of(board.id), lines_of(drawing.walls).buffer(1)
    shared = {(a, b): shapes[a].intersection(shapes[b]) for a, b in touching(board.id)}
    open_touches = [frozenset(pair) for pair, line in shared.items() if not walls.contains(line)]
    shown = [*open_touches, *map(ends_of, drawing.lanes), *set(map(ends_of, drawing.gates))]
    borders = {frozenset((t.id, other)) for t in board.territories for other in t.neighbors}
    assert set(shown) == borders
    assert len(shown) == len(borders)


def test_what_touches_shares_a_border_long_enough_to_see_and_does_not_overlap(board):
    shapes = shapes_of(board.id)
    for a, b in touching(board.id):
        assert shapes[a].intersection(shapes[b]).area < 1, (a, b)
        assert shapes[a].intersection(shapes[b]).length > SHORTEST_BORDER, (a, b)


def test_a_lane_joins_its_two_territories_over_open_water_and_passes_no_other(board, drawing):
    shapes = shapes_of(board.id)
    for lane in drawing.lanes:
        curve, ends = curve_of(lane), [shapes[end] for end in ends_of(lane)]
        assert {name for name, s in shapes.items() if s.distance(curve) < 8} == ends_of(lane), lane
        assert all(end.intersects(curve) for end in ends), lane
        assert curve.difference(shapely.union_all(ends)).length > SHORTEST_LANE, lane


def test_no_two_lanes_cross(drawing):
    curves = {lane: curve_of(lane) for lane in drawing.lanes + drawing.gates}
    assert not [(a, b) for a, b in combinations(curves, 2) if curves[a].intersects(curves[b])]


@pytest.mark.parametrize("name", ["world", "large_world"])
def test_a_world_wraps_by_lanes_to_both_edges_of_the_map(name):
    board = load_board(name)
    drawing, shapes = built_in_drawing(board.id), shapes_of(board.id)
    ends = {(gate.source, gate.target): gate.curve[4] / drawing.width for gate in drawing.gates}
    assert ends
    for gate in drawing.gates:
        assert abs(ends[gate.source, gate.target] - ends[gate.target, gate.source]) > 0.9
        assert [t for t, shape in shapes.items() if shape.intersects(curve_of(gate))] == [
            gate.source
        ]


def test_each_badge_stands_on_its_own_territory_with_room_for_figures(board, drawing):
    for territory in drawing.territories:
        assert shapes_of(board.id)[territory.id].contains(shapely.Point(territory.badge))
        assert len(territory.posts) >= 2 * 3, territory.id


def test_a_drawing_is_under_30_kb_compressed_or_650_bytes_a_territory(drawing):
    assert len(gzip.compress(to_json(drawing).encode())) < max(
        30_000, 650 * len(drawing.territories)
    )


def test_the_worlds_ukraine_reaches_the_urals_and_so_is_shown_as_eastern_europe():
    shown = built_in_drawing("world").territories[WORLD.index["ukraine"]].names
    assert shown == {"en": "Eastern Europe", "nb": "Øst-Europa", "pl": "Europa Wschodnia"}
