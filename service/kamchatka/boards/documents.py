"""Boards and drawings as JSON, which is what their hashes are taken of.

A field that has nothing in it is left out, so a later release can add one and keep every id.
"""

import json
from dataclasses import fields, is_dataclass
from typing import Any

from kamchatka.boards.drawing import Drawing, DrawnContinent, DrawnTerritory, Lane
from kamchatka.rules import Board, Continent, Symbol, Territory
from kamchatka.rules.missions import HoldContinents, HoldTerritories, Mission


def to_json(value: Board | Drawing) -> str:
    return json.dumps(value, default=_filled_fields, sort_keys=True, separators=(",", ":"))


def _filled_fields(value: Any) -> dict[str, Any]:
    assert is_dataclass(value)
    return {f.name: content for f in fields(value) if (content := getattr(value, f.name))}


def board_from_json(text: str) -> Board:
    """For the package's own files: it checks nothing."""
    board = json.loads(text, object_hook=_with_tuples)
    return Board(
        **board
        | {
            "continents": tuple(Continent(**{"bonus": 0} | c) for c in board["continents"]),
            "territories": tuple(
                Territory(**t | {"symbol": Symbol(t.get("symbol", 0))})
                for t in board["territories"]
            ),
            "missions": tuple(map(_mission, board.get("missions", ()))),
        }
    )


def _mission(goal: dict[str, Any]) -> Mission:
    if "continents" in goal:
        return Mission(continents=HoldContinents(**goal["continents"]))
    if "territories" in goal:
        return Mission(territories=HoldTerritories(**goal["territories"]))
    return Mission(**goal)


def drawing_from_json(text: str) -> Drawing:
    """For the package's own files: it checks nothing."""
    drawing = json.loads(text, object_hook=_with_tuples)
    lists = {
        "territories": DrawnTerritory,
        "continents": DrawnContinent,
        "lanes": Lane,
        "gates": Lane,
    }
    for name, kind in lists.items():
        drawing[name] = tuple(kind(**item) for item in drawing.get(name, ()))
    return Drawing(**drawing)


def _with_tuples(values: dict[str, Any]) -> dict[str, Any]:
    return {name: tuple(v) if isinstance(v, list) else v for name, v in values.items()}
