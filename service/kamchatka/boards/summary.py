"""A board as a list of boards shows it. board.proto explains each field."""

from dataclasses import dataclass

from kamchatka.boards.built_in import BUILT_IN
from kamchatka.boards.identity import DrawnBoard
from kamchatka.rules.options import STARTING_TROOPS

# With more territories each a game drags, and with fewer the deal decides it.
_MOST_EACH = 20
_FEWEST_EACH = 7
_ENOUGH_FOR_ANY_BOARD = 4


@dataclass(slots=True)
class BoardSummary:
    id: str
    name: str
    territory_count: int
    built_in: bool
    continent_count: int
    fewest_seats: int
    most_seats: int
    names: dict[str, str]


def summary_of(drawn: DrawnBoard) -> BoardSummary:
    board, names, size = drawn.board, drawn.drawing.names, len(drawn.board.territories)
    fewest = min(max(-(-size // _MOST_EACH), min(STARTING_TROOPS)), _ENOUGH_FOR_ANY_BOARD)
    most = min(max(size // _FEWEST_EACH, fewest), max(STARTING_TROOPS))
    built_in, continents = board.id in BUILT_IN, len(board.continents)
    return BoardSummary(board.id, names["en"], size, built_in, continents, fewest, most, names)
