"""From a file to a drawn board."""

from dataclasses import dataclass
from pathlib import Path

from kamchatka.boards import DrawnBoard
from kamchatka.boards.flaws import Flaw
from kamchatka.mapmaking.drawing import draw
from kamchatka.mapmaking.importing.assembly import board_from
from kamchatka.mapmaking.importing.bundle import Bundle, alone, in_folder, in_zip
from kamchatka.mapmaking.importing.deck import with_deck
from kamchatka.mapmaking.importing.formats import read_listing
from kamchatka.mapmaking.importing.shapes import goes_round, shapes_for
from kamchatka.mapmaking.importing.warnings import Warnings
from kamchatka.mapmaking.limits import MAX_MAP_BYTES, too_large
from kamchatka.zips import is_zip


@dataclass(frozen=True, slots=True)
class Imported:
    drawn: DrawnBoard
    # What was wrong with the map and did not stop it from being played.
    flaws: tuple[Flaw, ...]


def import_map(data: bytes, file_name: str = "") -> Imported:
    """Reads a .map file or a zip with one. Raises `Unplayable`, or a `Refusal` for TOO_LARGE."""
    if len(data) > MAX_MAP_BYTES:
        raise too_large("file")
    return _imported(in_zip(data, file_name) if is_zip(data) else alone(data, file_name))


def import_path(path: Path) -> Imported:
    """As `import_map`, but a .map file has the files beside it. It may also raise `OSError`."""
    with path.open("rb") as file:
        data = file.read(MAX_MAP_BYTES + 1)
    if is_zip(data) or len(data) > MAX_MAP_BYTES:
        return import_map(data, path.name)
    return _imported(in_folder(data, path))


def _imported(bundle: Bundle) -> Imported:
    warnings = Warnings()
    listing = read_listing(bundle.map_data)
    board = board_from(listing, bundle.map_name, warnings)
    board = with_deck(board, listing, bundle, warnings)
    shapes = shapes_for(board, listing, bundle, warnings)
    drawn = draw(board, shapes, credit=listing.author, wraps=goes_round(board, listing, shapes))
    return Imported(drawn, warnings.flaws)
