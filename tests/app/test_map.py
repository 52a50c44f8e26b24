"""Holds the app's drawing of the world to the board that the rules play on."""

import gzip
import json
import re
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
import shapely

from kamchatka.boards import load_board

FILE = Path(__file__).parents[2] / "pwa/src/api/drawings/world.json"
DRAWING = json.loads(FILE.read_text())
BOARD = load_board("world")
# In the drawing's units, of which a phone shows about two to a pixel.
SHORTEST_BORDER = 18
NARROWEST_SEA = 12


def read_shape(path):
    rings = [
        np.array(re.findall(r"-?[\d.]+", ring), float).reshape(-1, 2).cumsum(axis=0).round(1)
        for ring in path.split("M")[1:]
    ]
    return shapely.build_area(shapely.MultiLineString(rings))


def read_curve(curve):
    t = np.linspace(0, 1, 50)[:, None]
    start, bend, end = np.array(curve)
    return shapely.LineString((1 - t) ** 2 * start + 2 * t * (1 - t) * bend + t**2 * end)


SHAPES = {t["id"]: read_shape(t["path"]) for t in DRAWING["territories"]}
BORDERS = {frozenset((t.id, other)) for t in BOARD.territories for other in t.neighbors}
TOUCHING = {
    frozenset((a, b))
    for a, b in combinations(SHAPES, 2)
    if SHAPES[a].distance(SHAPES[b]) < NARROWEST_SEA
}


def test_it_has_the_boards_territories_in_their_order_and_its_continents():
    drawn = [(t["id"], t["continent"]) for t in DRAWING["territories"]]
    assert drawn == [(t.id, t.continent) for t in BOARD.territories]
    bonuses = [(c["id"], c["bonus"]) for c in DRAWING["continents"]]
    assert bonuses == [(c.id, c.bonus) for c in BOARD.continents]


def test_each_of_the_83_borders_is_either_a_touch_or_a_lane_and_nothing_else_is():
    lanes = [frozenset(lane["ends"]) for lane in DRAWING["lanes"]]
    across = {frozenset((gate["from"], gate["to"])) for gate in DRAWING["gates"]}
    assert {*TOUCHING, *lanes, *across} == BORDERS
    assert len(TOUCHING) + len(lanes) + len(across) == 83


def test_what_touches_shares_a_border_long_enough_to_see_and_does_not_overlap():
    for a, b in TOUCHING:
        assert SHAPES[a].intersection(SHAPES[b]).area < 1, (a, b)
        assert SHAPES[a].intersection(SHAPES[b]).length > SHORTEST_BORDER, (a, b)


@pytest.mark.parametrize("lane", DRAWING["lanes"], ids=lambda lane: "-".join(lane["ends"]))
def test_a_lane_joins_its_two_territories_over_open_water_and_passes_no_other(lane):
    curve = read_curve(lane["curve"])
    assert {name for name, shape in SHAPES.items() if shape.distance(curve) < 8} == {*lane["ends"]}
    assert all(SHAPES[end].intersects(curve) for end in lane["ends"])
    assert curve.difference(shapely.union_all([SHAPES[end] for end in lane["ends"]])).length > 24


def test_no_two_lanes_cross():
    curves = [read_curve(lane["curve"]) for lane in DRAWING["lanes"] + DRAWING["gates"]]
    assert not any(a.intersects(b) for a, b in combinations(curves, 2))


def test_alaska_and_kamchatka_each_have_a_lane_to_their_edge_of_the_map():
    ends = {gate["from"]: gate["curve"][2][0] / DRAWING["width"] for gate in DRAWING["gates"]}
    assert ends["alaska"] < 0.05
    assert ends["kamchatka"] > 0.95
    for gate in DRAWING["gates"]:
        curve = read_curve(gate["curve"])
        assert [name for name, shape in SHAPES.items() if shape.intersects(curve)] == [gate["from"]]


def test_each_badge_stands_on_its_own_territory_with_room_for_figures():
    for territory in DRAWING["territories"]:
        assert SHAPES[territory["id"]].contains(shapely.Point(territory["badge"])), territory["id"]
        assert len(territory["posts"]) >= 3, territory["id"]


def test_it_is_under_30_kb_compressed():
    assert len(gzip.compress(FILE.read_bytes())) < 30_000
