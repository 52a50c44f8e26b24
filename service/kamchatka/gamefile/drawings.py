"""The drawing in a game file. The board's hash of it vouches for it, and not the checksum."""

from collections.abc import Sequence
from typing import Any

from google.protobuf import json_format

from kamchatka import wire
from kamchatka.boards import BUILT_IN, WORLD, Drawing, built_in_drawing
from kamchatka.boards.flaws import Unplayable
from kamchatka.boards.identity import hash_of
from kamchatka.boards.validation import check_drawing
from kamchatka.rules import Board, Move, Refusal
from kamchatka.rules.events import GameCreated, RulesChanged
from kamchatka.v1 import drawing_pb2


def board_of(moves: Sequence[Move]) -> Board:
    """The last that the lobby chose. A blank one if the moves have none, which `verify` refuses."""
    events = (event for move in moves if not move.command for event in move.events)
    boards = [e.board for e in events if isinstance(e, GameCreated | RulesChanged) and e.board]
    return boards[-1] if boards else Board()


def written_drawing(board: Board, drawing: Drawing | None) -> dict[str, Any] | None:
    """Every server has the world's, so a file leaves that out."""
    if not board.drawing_hash:
        return None
    if not drawing and board.id not in BUILT_IN:
        raise ValueError(f"A file of a game on the board {board.id} needs its drawing.")
    message = wire.encode(drawing or built_in_drawing(board.id), drawing_pb2.Drawing)
    return json_format.MessageToDict(message, preserving_proto_field_name=True)


def read_drawing(board: Board, written: Any) -> Drawing | None:
    if board.id in ("", WORLD.id):
        return None
    if not isinstance(written, dict):
        raise _altered("it lacks the drawing of its board")
    try:
        drawing = wire.decode(json_format.ParseDict(written, drawing_pb2.Drawing()), Drawing)
        if hash_of(drawing) != board.drawing_hash:
            raise _altered("its drawing is not the one that its board names")
        check_drawing(drawing, board)
    except (json_format.ParseError, ValueError, TypeError, RecursionError):
        raise _altered("its drawing cannot be read") from None
    except Unplayable as fault:
        raise _altered(f"its drawing cannot be shown. {fault.detail.rstrip('.')}") from None
    return drawing


def _altered(cause: str) -> Refusal:
    return Refusal("FILE_ALTERED", f"The file was altered: {cause}.", version=0)
