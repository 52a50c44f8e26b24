"""The territories' shapes: traced from the map's picture, or else drawn round its points.

Each way first makes `Labels`, a picture whose pixels say which territory they belong to.
"""

from shapely import MultiPolygon

from kamchatka.mapmaking.importing.bundle import Bundle, File, path_of
from kamchatka.mapmaking.importing.formats.listing import Listing
from kamchatka.mapmaking.importing.formats.text import plain
from kamchatka.mapmaking.importing.shapes.cells import cells_round
from kamchatka.mapmaking.importing.shapes.contours import contours
from kamchatka.mapmaking.importing.shapes.index_image import labels_of_index
from kamchatka.mapmaking.importing.shapes.lacking import add_lacking
from kamchatka.mapmaking.importing.shapes.patches import labels_of_patches
from kamchatka.mapmaking.importing.shapes.pictures import ENDINGS, UnusablePicture, open_picture
from kamchatka.mapmaking.importing.shapes.sites import sites_for
from kamchatka.mapmaking.importing.warnings import Warnings
from kamchatka.mapmaking.limits import MAX_UNPACKED_BYTES, too_large
from kamchatka.rules import Board, Refusal

# Shares of the map's width. Less will do if the map says that it wraps.
_ACROSS = 0.7
_ACROSS_IF_SAID = 0.5
_INSTEAD = "the territories are drawn round their points"


def shapes_for(
    board: Board, listing: Listing, bundle: Bundle, warnings: Warnings
) -> list[MultiPolygon]:
    """A coverage, in board order."""
    wanted = listing.picture
    named = bundle.named(wanted.name, ENDINGS)
    unusable = []
    for file in named:
        try:
            return _traced(file, board, listing, warnings)
        except UnusablePicture as error:
            unusable.append(f"The picture {file.name} {error}; {_INSTEAD}.")
    for file in [] if named else bundle.guessed(ENDINGS, but=listing.other_pictures):
        try:
            return _traced(file, board, listing, warnings)
        except (UnusablePicture, Refusal, OSError):
            # It was only a guess that the file has to do with the map.
            continue

    if named:
        warnings.add("bad_picture", unusable[0], named[0].name, wanted.line)
    else:
        name = plain(path_of(wanted.name).name)
        lack = f"The picture {name} is missing" if name else "The map names no picture"
        warnings.add("missing_picture", f"{lack}; {_INSTEAD}.", name, wanted.line)
    sites = sites_for(board, [territory.point for territory in listing.territories])
    return contours(cells_round(sites, board), len(board.territories))


def goes_round(board: Board, listing: Listing, shapes: list[MultiPolygon]) -> bool:
    """Whether a border joins the two sides of the map, as Alaska's with Kamchatka does."""
    lefts, _, rights, _ = zip(*(shape.bounds for shape in shapes), strict=True)
    most_gap = (_ACROSS_IF_SAID if listing.wraps else _ACROSS) * (max(rights) - min(lefts))
    return any(
        max(lefts[source] - rights[target], lefts[target] - rights[source]) > most_gap
        for source, targets in enumerate(board.neighbors)
        for target in targets
    )


def _traced(file: File, board: Board, listing: Listing, warnings: Warnings) -> list[MultiPolygon]:
    territories = listing.territories
    picture = open_picture(_read(file))
    points = [picture.pixel_at(territory.point) for territory in territories]
    if listing.is_domination:
        labels = labels_of_index(picture, [territory.number for territory in territories])
    else:
        labels = labels_of_patches(picture, points)
    lacking = add_lacking(labels, points, board)
    shapes = contours(labels, len(territories))
    for place in lacking:
        name = territories[place].name
        detail = f"{name} is not in the picture, and gets a small shape of its own."
        warnings.add("missing_shape", detail, name, territories[place].line)
    return shapes


def _read(file: File) -> bytes:
    data = file.read(MAX_UNPACKED_BYTES)
    if len(data) > MAX_UNPACKED_BYTES:
        raise too_large("unpacked")
    return data
