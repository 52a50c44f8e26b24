from itertools import combinations

import numpy as np
import pytest
import shapely
from PIL import Image, ImageDraw

from kamchatka.mapmaking.importing.assembly import board_from
from kamchatka.mapmaking.importing.bundle import in_zip
from kamchatka.mapmaking.importing.formats import read_listing
from kamchatka.mapmaking.importing.shapes import shapes_for
from kamchatka.mapmaking.importing.shapes.contours import contours
from kamchatka.mapmaking.importing.shapes.labels import pieces
from kamchatka.mapmaking.importing.warnings import Warnings
from tests.boards.importing.maps import (
    CONQUEST,
    CONQUEST_FILES,
    DOMINATION,
    GROVE,
    Grid,
    changed,
    imported,
    saved,
    zipped,
)

BORDERS = {(a, b) for a in GROVE.places for b in GROVE.neighbors(a) if a < b}


def shapes_of(text, picture=None):
    """The shapes, which are checked to be a coverage, and the warnings' causes and names."""
    name = "grove_map.gif" if "[countries]" in text else "grove.bmp"
    bundle = in_zip(zipped({"grove.map": text} | ({name: picture} if picture else {})), "")
    listing, warnings = read_listing(bundle.map_data), Warnings()
    shapes = shapes_for(board_from(listing, "grove", warnings), listing, bundle, warnings)
    assert all(shape.is_valid and shape.area > 0 for shape in shapes)
    assert shapely.coverage_is_valid(shapes)
    return shapes, [(flaw.cause, flaw.name) for flaw in warnings.flaws]


def touching(shapes, least=8):
    pairs = combinations(range(len(shapes)), 2)
    return {(a, b) for a, b in pairs if shapes[a].intersection(shapes[b]).length > least}


def assert_is_the_grid(shapes, side=GROVE.side):
    for place, shape in enumerate(shapes):
        square = shapely.box(*Grid(side=side).box(place))
        assert shape.symmetric_difference(square).area < 0.25 * square.area, place
    assert touching(shapes) == BORDERS


def with_marks(*lines, fill):
    image = GROVE.bitmap()
    for line in lines:
        ImageDraw.Draw(image).line(line, fill)
    return saved(image)


def noise(size):
    return Image.fromarray(np.random.default_rng(1).integers(0, 256, size, np.uint8))


PICTURES = {
    "white patches": (CONQUEST, lambda: saved(GROVE.bitmap())),
    "a palette": (CONQUEST, lambda: saved(GROVE.bitmap().quantize(4))),
    "black and white": (CONQUEST, lambda: saved(GROVE.bitmap().convert("1", dither=None))),
    "thick outlines": (CONQUEST, lambda: saved(GROVE.bitmap(outline=3))),
    "coloured patches": (CONQUEST, lambda: saved(GROVE.bitmap(lambda n: (200, 20 * n, 0)))),
    "a JPEG": (CONQUEST, lambda: saved(GROVE.bitmap(), "JPEG", quality=85)),
    "a gap in an outline": (CONQUEST, lambda: with_marks((60, 44, 60, 46), fill="white")),
    "a river": (CONQUEST, lambda: with_marks((30, 36, 60, 36), fill="blue")),
    "a point on a line": (CONQUEST, lambda: with_marks((40, 45, 50, 45), fill="black")),
    "an index image": (DOMINATION, lambda: saved(GROVE.index_image(), "GIF")),
    "transparency": (DOMINATION, lambda: saved(GROVE.index_image(), "GIF", transparency=3)),
    "an index in blue": (
        DOMINATION,
        lambda: saved(Image.merge("RGB", [noise((150, 180))] * 2 + [GROVE.index_image()]), "PNG"),
    ),
}


@pytest.mark.parametrize("kind", PICTURES)
def test_a_picture_is_traced_into_shapes_that_meet(kind):
    text, picture = PICTURES[kind]
    shapes, warnings = shapes_of(text, picture())
    assert warnings == []
    assert_is_the_grid(shapes)


def test_a_large_picture_keeps_its_thin_outlines():
    grid = Grid(side=280)
    shapes, warnings = shapes_of(grid.conquest(), saved(grid.bitmap(), "PNG"))
    assert warnings == []
    assert_is_the_grid(shapes, side=140)


@pytest.mark.parametrize(
    ("text", "picture"),
    [
        (DOMINATION, saved(GROVE.index_image(without=[0]), "GIF")),
        (changed(CONQUEST, "Alder,45,45", "Alder,10,10"), CONQUEST_FILES["grove.bmp"]),
        (changed(CONQUEST, "Alder,45,45", "Alder,-5,9000"), CONQUEST_FILES["grove.bmp"]),
        (changed(CONQUEST, "Alder,45,45", "Alder,45,"), CONQUEST_FILES["grove.bmp"]),
    ],
    ids=["not painted", "at sea", "off the picture", "no point"],
)
def test_a_territory_that_the_picture_lacks_gets_a_small_shape(text, picture):
    shapes, warnings = shapes_of(text, picture)
    assert warnings == [("missing_shape", "Alder")]
    assert 100 < shapes[0].area < shapes[11].area / 2


UNUSABLE = {
    "cut short": lambda: saved(GROVE.bitmap(), "PNG")[:200],
    "a TIFF": lambda: saved(GROVE.bitmap(), "TIFF"),
    "an SVG": lambda: b"<svg/>",
    "blank": lambda: saved(Image.new("RGB", GROVE.size, "white")),
    "noise": lambda: saved(noise((150, 180))),
    "a dot": lambda: saved(Image.new("L", (1, 1))),
}


@pytest.mark.parametrize("text", [CONQUEST, DOMINATION], ids=["conquest", "domination"])
@pytest.mark.parametrize("kind", UNUSABLE)
def test_an_unusable_picture_is_as_none(text, kind):
    shapes, ((cause, _),) = shapes_of(text, UNUSABLE[kind]())
    assert cause == "bad_picture"
    assert shapes == shapes_of(text)[0]


POINTS = {
    "as they should be": GROVE.point,
    "all zero": lambda place: (0, 0),
    "in a line": lambda place: (place * 10, place * 7),
    "two that coincide": lambda place: GROVE.point(max(place, 1)),
    "one far astray": lambda place: GROVE.point(place) if place else (999_999_999, -5),
    "none": lambda place: ("", ""),
}


@pytest.mark.parametrize("kind", POINTS)
def test_without_a_picture_cells_of_like_size_meet_where_they_border(kind):
    shapes, warnings = shapes_of(GROVE.conquest(POINTS[kind]))
    assert warnings == [("missing_picture", "grove.bmp")]
    assert max(shapely.area(shapes)) < 5 * min(shapely.area(shapes))
    assert touching(shapes) <= BORDERS
    assert len(touching(shapes, least=0)) >= len(BORDERS) - 3


def test_a_border_between_the_two_sides_makes_the_map_wrap():
    text = Grid(12, 1).conquest(lambda place: (place * 30, place % 2 * 15))
    assert imported(text).drawn.drawing.gates == ()
    text = changed(
        changed(text, "Wood,Birch\n", "Wood,Birch,Larch\n"), "Wood,Kelp\n", "Wood,Kelp,Alder\n"
    )
    assert len(imported(text).drawn.drawing.gates) == 2


@pytest.mark.parametrize("seed", range(10))
def test_any_labels_become_a_coverage_with_a_polygon_for_each_patch(seed):
    labels = np.random.default_rng(seed).integers(0, 3, (14, 17), np.uint8)
    shapes = contours(labels, 2)
    assert shapely.coverage_is_valid(shapes)
    for label, shape in enumerate(shapes, 1):
        assert shape.is_valid
        assert len(shape.geoms) == len(np.unique(pieces(labels)[labels == label]))
