"""Ids. A board's holds a hash of the board, which holds a hash of its drawing."""

import re
import unicodedata
from dataclasses import dataclass, replace
from hashlib import sha256

from kamchatka.boards.documents import to_json
from kamchatka.boards.drawing import Drawing
from kamchatka.rules import Board

MOST_ID_LENGTH = 48
_HASH_DIGITS = 20
_MOST_SHORT_NAME = 24
# Letters that Unicode does not take apart into a Latin one and a mark.
_SPELLED = str.maketrans({"æ": "ae", "ø": "o", "œ": "oe", "ł": "l", "đ": "d", "ð": "d", "þ": "th"})


@dataclass(frozen=True, slots=True)
class DrawnBoard:
    board: Board
    drawing: Drawing


def id_from(name: str, most_length: int = MOST_ID_LENGTH) -> str:
    """Small Latin letters, digits and underscores. It is empty for a name in another script."""
    letters = unicodedata.normalize("NFKD", name.casefold().translate(_SPELLED))
    unmarked = "".join(c for c in letters if not unicodedata.combining(c) and c not in "'\u2019")
    return "_".join(re.findall(r"[a-z0-9]+", unmarked))[:most_length].rstrip("_")


def hash_of(drawing: Drawing) -> str:
    return sha256(to_json(drawing).encode()).hexdigest()


def id_of(board: Board) -> str:
    digest = sha256(to_json(replace(board, id="")).encode()).hexdigest()
    return f"{id_from(board.title, _MOST_SHORT_NAME) or 'board'}-{digest[:_HASH_DIGITS]}"


def sealed(board: Board, drawing: Drawing) -> DrawnBoard:
    """The board with its id, which from then on stands for both."""
    board = replace(board, drawing_hash=hash_of(drawing))
    return DrawnBoard(replace(board, id=id_of(board)), drawing)
