"""The boards that come with the server."""

import json
from importlib.resources import files

from kamchatka.rules import Board, Continent, Refusal, Symbol, Territory


def _read(board_id: str) -> Board:
    data = json.loads(files(__name__).joinpath(f"{board_id}.json").read_bytes())
    borders = {frozenset(border[:2]) for border in data["borders"]}
    ids = [territory["id"] for territory in data["territories"]]
    return Board(
        board_id,
        tuple(Continent(c["id"], c["names"]["en"], c["bonus"]) for c in data["continents"]),
        tuple(
            Territory(
                t["id"],
                t["names"]["en"],
                t["continent"],
                tuple(other for other in ids if {other, t["id"]} in borders),
                Symbol[t["symbol"].upper()],
            )
            for t in data["territories"]
        ),
    )


WORLD = _read("world")


def load_board(board_id: str = "") -> Board:
    """The board with that id; the world if the id is empty."""
    if board_id.strip().lower() not in ("", WORLD.id):
        shown = board_id[:40]
        raise Refusal(
            "BOARD_NOT_FOUND", f"There is no board {shown!r}; try 'world'.", board_id=shown
        )
    return WORLD
