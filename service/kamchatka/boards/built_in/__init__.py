"""The boards that come with the server. Each is two files here, made by `make boards`."""

from functools import cache
from importlib.resources import files

from kamchatka.boards.documents import board_from_json, drawing_from_json
from kamchatka.boards.drawing import Drawing
from kamchatka.rules import Board
from kamchatka.rules.board import WORLD_ID

# In the order in which they are offered.
_FILES = ("world", "europe", "large_world", "aegean")


def _text(name: str) -> str:
    return files(__name__).joinpath(name).read_text(encoding="utf-8")


_BY_FILE = {name: board_from_json(_text(f"{name}.json")) for name in _FILES}
_FILE_OF = {board.id: name for name, board in _BY_FILE.items()}
BUILT_IN = {board.id: board for board in _BY_FILE.values()}
WORLD = BUILT_IN[WORLD_ID]


def built_in_board(typed: str) -> Board | None:
    """By its id, or by its id without the hash. No id at all means the world."""
    name = typed.strip().lower() or WORLD.id
    return BUILT_IN.get(name) or _BY_FILE.get(name)


@cache
def built_in_drawing(board_id: str) -> Drawing:
    return drawing_from_json(_text(f"{_FILE_OF[board_id]}.drawing.json"))
