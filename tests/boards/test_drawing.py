import math
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
import shapely
from shapely import affinity

from kamchatka.boards import WORLD, built_in_drawing
from kamchatka.boards.drawing import Lane
from kamchatka.boards.flaws import Unplayable
from kamchatka.mapmaking.drawing import Retouch, draw, picture
from kamchatka.mapmaking.drawing.lanes import along
from kamchatka.rules import Board, Continent, Symbol, Territory
from tests.boards.agreement import assert_well_drawn
from tests.boards.paths import area_of, lines_of


def board_of(count, borders=(), one_way=(), homes=None):
    """Each territory borders the next, besides the borders given."""
    both = {*borders, *((i, i + 1) for i in range(count - 1))}
    directed = both | {(b, a) for a, b in both} | set(one_way)
    homes = homes or [i * 3 // count for i in range(count)]
    return Board(
        continents=tuple(Continent(f"c{c}", f"Region {c}", 2) for c in sorted(set(homes))),
        territories=tuple(
            Territory(
                f"t{i}",
                f"Land {i}",
                f"c{homes[i]}",
                tuple(f"t{b}" for a, b in sorted(directed) if a == i != b),
                Symbol.INFANTRY,
            )
            for i in range(count)
        ),
        title="Trial",
    )


def squares(count=12, columns=4, side=1.0):
    """In rows that run to and fro, so that each square is next to the one before."""
    places = [divmod(i, columns) for i in range(count)]
    places = [(columns - 1 - x if y % 2 else x, y) for y, x in places]
    return [shapely.box(x, y, x + side, y + side) for x, y in places]


def cells(count, rng, spread=1.0):
    sites = shapely.multipoints(rng.random((count, 2)) ** spread * (1.6, 1))
    sheet = shapely.box(0, 0, 1.6, 1)
    return list(shapely.intersection(shapely.voronoi_polygons(sites, extend_to=sheet).geoms, sheet))


def lane_between(drawing, source, target):
    (lane,) = [lane for lane in drawing.lanes if (lane.source, lane.target) == (source, target)]
    return lane


def test_the_world_drawn_anew_has_its_size_its_lanes_and_its_gates():
    world = built_in_drawing("world")
    drawn = draw(WORLD, [area_of(territory.path) for territory in world.territories], wraps=True)
    drawing = drawn.drawing

    assert_well_drawn(drawn)
    assert drawing.width == pytest.approx(world.width, rel=0.1)
    for new, old in ((drawing.lanes, world.lanes), (drawing.gates, world.gates)):
        assert {frozenset((n.source, n.target)) for n in new} == {
            frozenset((o.source, o.target)) for o in old
        }
    land = shapely.union_all([area_of(territory.path) for territory in drawing.territories])
    for point in (drawing.compass, *(continent.label for continent in drawing.continents)):
        assert land.distance(shapely.Point(point)) > 20
    assert len({continent.tint for continent in drawing.continents}) == 6


@pytest.mark.parametrize("unit", [1e-6, 1, 1e6])
def test_the_shapes_units_do_not_matter(unit):
    shapes = [affinity.affine_transform(s, [unit, 0, 0, unit, -9 * unit, unit]) for s in squares()]
    drawing = draw(board_of(12), shapes).drawing
    assert (drawing.width, drawing.height) == (698, 576)


def test_shapes_that_touch_without_a_border_have_a_wall():
    drawn = draw(board_of(12, borders=[(0, 7)]), squares())
    assert_well_drawn(drawn)
    side = drawn.drawing.territories[0].box[2] - drawn.drawing.territories[0].box[0]
    assert lines_of(drawn.drawing.walls).length == pytest.approx(5 * side, rel=0.02)
    assert not drawn.drawing.lanes


def test_a_border_at_a_corner_has_a_lane_long_enough_to_see():
    curve = lane_between(draw(board_of(12, [(0, 6)]), squares()).drawing, "t0", "t6").curve
    assert math.dist(curve[:2], curve[4:]) > 25


@pytest.mark.parametrize(("source", "target"), [(0, 7), (7, 0), (0, 11)])
def test_a_one_way_border_is_an_arrow_from_its_source_to_its_target(source, target):
    drawing = draw(board_of(12, one_way=[(source, target)]), squares()).drawing
    lane = lane_between(drawing, f"t{source}", f"t{target}")
    assert lane.one_way
    assert area_of(drawing.territories[source].path).contains(shapely.Point(lane.curve[:2]))
    assert area_of(drawing.territories[target].path).contains(shapely.Point(lane.curve[4:]))


def test_a_lane_bends_round_a_badge_in_its_way():
    drawing = draw(board_of(12, [(0, 2)]), squares(side=0.4)).drawing
    curve = np.reshape(lane_between(drawing, "t0", "t2").curve, (3, 2))
    assert min(math.dist(p, drawing.territories[1].badge) for p in along(curve, 50)) > 22


def test_dots_grow_large_enough_to_see_and_their_arrows_stop_short_of_the_badges():
    drawing = draw(board_of(12, one_way=[(0, 7)]), squares(side=0.001)).drawing
    target = drawing.territories[7]
    assert area_of(target.path).contains(shapely.Point(target.badge).buffer(24))
    assert math.dist(lane_between(drawing, "t0", "t7").curve[4:], target.badge) > 22


def test_borders_that_span_a_wrapping_map_are_gates_that_keep_apart():
    board, shapes = board_of(12, [(0, 3), (0, 4)]), squares()
    assert not draw(board, shapes).drawing.gates

    drawing = draw(board, shapes, wraps=True).drawing

    ends = {(gate.source, gate.target): gate.curve[4:] for gate in drawing.gates}
    assert not drawing.lanes
    assert ends["t0", "t3"][0] < 60 < drawing.width - 60 < ends["t3", "t0"][0]
    assert ends["t0", "t3"][1] == ends["t3", "t0"][1]
    assert math.dist(ends["t0", "t3"], ends["t0", "t4"]) >= 56


def test_neighbours_that_lack_each_others_corners_still_touch():
    bricks = [affinity.translate(s, 0.5 * (i // 4 % 2)) for i, s in enumerate(squares())]
    drawn = draw(board_of(12), bricks)
    assert_well_drawn(drawn)
    assert not drawn.drawing.lanes


def test_neighbours_with_a_hairline_between_them_still_touch():
    first, *others = squares()
    dented = first.difference(shapely.Polygon([(1, 0), (0.9999, 0.5), (1, 1)]))
    assert not draw(board_of(12), [dented, *others]).drawing.lanes


def test_neighbouring_continents_differ_in_tint():
    shapes = cells(40, np.random.default_rng(1))
    drawing = draw(board_of(40, homes=list(range(40))), shapes).drawing
    for a, b in shapely.STRtree(shapes).query(shapes, "touches").T:
        assert drawing.continents[a].tint != drawing.continents[b].tint


def test_hand_placements_are_kept():
    shapes = [affinity.scale(square, 150, 150, origin=(0, 0)) for square in squares()]
    gates = (Lane("t0", "t3", (9, 9, 5, 5, 1, 1)), Lane("t3", "t0", (590, 9, 595, 5, 599, 1)))
    retouch = Retouch(
        size=(700, 600),
        badges={"t1": (200, 40)},
        labels={"c2": (300, 520)},
        tints={"c0": 4},
        lanes={("t11", "t0"): (1, 2, 3, 4, 5, 6)},
        gates=gates,
        compass=(650, 550),
    )

    drawing = draw(board_of(12, [(0, 11), (0, 3)]), shapes, retouch=retouch).drawing

    assert (drawing.width, drawing.height, drawing.compass) == (700, 600, (650, 550))
    assert drawing.territories[0].box == (0, 0, 150, 150)
    assert drawing.territories[1].badge == (200, 40)
    assert (drawing.continents[2].label, drawing.continents[0].tint) == ((300, 520), 4)
    assert drawing.lanes == (Lane("t0", "t11", (5, 6, 3, 4, 1, 2)),)
    assert drawing.gates == gates


def test_names_come_in_every_language_given():
    names = {"t0": {"nb": "Null"}, "continent:c0": {"pl": "Kraina"}}
    drawing = draw(board_of(12), squares(), names=names, board_names={"nb": "Prøve"}).drawing
    assert drawing.names == {"en": "Trial", "nb": "Prøve"}
    assert drawing.territories[0].names == {"en": "Land 0", "nb": "Null"}
    assert drawing.continents[0].names == {"en": "Region 0", "pl": "Kraina"}


def test_a_territory_with_no_shape_is_refused_by_name():
    with pytest.raises(Unplayable, match="Land 11 has no shape"):
        draw(board_of(12), [*squares(11), shapely.Polygon()])


def test_the_picture_is_well_formed_and_names_stay_text():
    board, name = board_of(12, one_way=[(0, 11)]), "<b>&\"'"
    first, *others = board.territories
    board = replace(board, title=name, territories=(replace(first, name=name), *others))

    svg = ElementTree.fromstring(picture(draw(board, squares(), credit="</svg>\uffff")))

    texts = list(svg.itertext())
    assert texts.count(name) == 2
    assert {"Land 11", "REGION 2", "+2", "</svg>\ufffd"} <= set(texts)


def test_territories_thinner_than_a_path_can_tell_still_have_badges_apart():
    edges = np.cumsum([0, 1, 1e-7, 1e-7, 1e-4, *[1] * 8])
    drawing = draw(board_of(12), list(shapely.box(edges[:-1], 0, edges[1:], 1))).drawing
    assert (
        shapely.minimum_clearance(shapely.multipoints([t.badge for t in drawing.territories])) >= 56
    )


def slivers(count, rng):
    edges = np.cumsum(np.where(rng.random(count + 1) < 0.4, 0.01, rng.random(count + 1)))
    return list(shapely.box(edges[:-1], 0, edges[1:], 6))


def rings(count, rng):
    discs = [shapely.Point(0, 0).buffer(r) for r in np.cumsum(0.1 + rng.random(count))]
    return [discs[0], *shapely.difference(discs[1:], discs[:-1])]


def dots(count, rng):
    return [cell.centroid.buffer(1e-4) for cell in cells(count, rng)]


def rooms(count, rng):
    return squares(count, int(rng.integers(3, 20)), 0.6)


def crowded(count, rng):
    return cells(count, rng, spread=3)


def scattered(count, rng):
    pieces = cells(count * 5, rng)
    return [shapely.union_all(pieces[i::count][:4]) for i in range(count)]


def riddled(count, rng):
    ponds = shapely.union_all(
        shapely.buffer(shapely.points(rng.random((150, 2))), 0.004, quad_segs=2)
    )
    return [cell.difference(ponds) or cell for cell in cells(count, rng)]


def far_apart(count, rng):
    return [*squares(count - 1), shapely.box(900, 0, 901, 1)]


KINDS = [cells, slivers, rings, dots, rooms, crowded, scattered, riddled, far_apart]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    ("count", "continents"),
    [(16, 5), *(pytest.param(*c, marks=pytest.mark.long) for c in [(12, 12), (70, 9), (255, 100)])],
)
def test_awkward_shapes_are_well_drawn(kind, count, continents):
    rng = np.random.default_rng(count)
    borders, one_way = (rng.integers(count, size=(n, 2)).tolist() for n in (count, count // 4))
    homes = rng.permutation(np.arange(count) % continents).tolist()
    board = board_of(count, map(tuple, borders), map(tuple, one_way), homes)

    assert_well_drawn(draw(board, kind(count, rng), wraps=count == 70))
