"""Boards and their drawings as data: the built-in ones, ids, and the check of any other."""

from functools import lru_cache

from kamchatka.boards.built_in import BUILT_IN, WORLD, built_in_board, built_in_drawing
from kamchatka.boards.drawing import Drawing
from kamchatka.boards.identity import DrawnBoard
from kamchatka.rules import Board, Refusal

__all__ = [
    "BUILT_IN",
    "WORLD",
    "Drawing",
    "DrawnBoard",
    "board_not_found",
    "built_in_board",
    "built_in_drawing",
    "load_board",
    "shared",
]


def load_board(board_id: str = "") -> Board:
    """The built-in board with that id; the world if the id is empty."""
    if board := built_in_board(board_id):
        return board
    raise board_not_found(board_id)


def board_not_found(board_id: str) -> Refusal:
    shown, known = board_id[:48], ", ".join(repr(i.partition("-")[0]) for i in BUILT_IN)
    return Refusal("BOARD_NOT_FOUND", f"There is no board {shown!r}; try {known}.", board_id=shown)


def shared(board: Board) -> Board:
    """One object for equal boards: with its tables, a board is larger than the rest of a game."""
    return known if (known := BUILT_IN.get(board.id)) and known == board else _first_seen(board)


@lru_cache(256)
def _first_seen(board: Board) -> Board:
    return board
