"""Draws the built-in boards from their plans: python -m scripts.boards.make [NAME ...]

The results are committed. A board that has been released must never change, since games hold its
id: tests/boards/test_built_in.py pins them.
"""

import argparse
from collections.abc import Mapping
from itertools import combinations, cycle
from pathlib import Path

from shapely.geometry.base import BaseGeometry

from kamchatka.boards import DrawnBoard
from kamchatka.boards.documents import to_json
from kamchatka.mapmaking.drawing import draw, picture
from kamchatka.rules import Board, Continent, Symbol, Territory
from scripts.boards.plan import Table, names_of, read_plan, retouch_of, territories_of
from scripts.boards.shapes import grown_shapes, ruled_shapes

PLANS = sorted(plan.stem for plan in Path(__file__).parent.glob("*.toml"))
OUTPUT = Path(__file__).parents[2] / "service/kamchatka/boards/built_in"
CREDIT = "Coasts after Natural Earth (public domain)."


def continents_of(plan: Table) -> tuple[Continent, ...]:
    return tuple(Continent(c["id"], c["names"]["en"], c["bonus"]) for c in plan["continents"])


def classic_board(plan: Table) -> Board:
    territories = tuple(
        Territory(
            t["id"], t["name"], t["continent"], tuple(t["neighbors"]), Symbol[t["symbol"].upper()]
        )
        for t in territories_of(plan)
    )
    return Board("world", continents_of(plan), territories)


def board_of(plan: Table, shapes: Mapping[str, BaseGeometry]) -> Board:
    """What touches has a border, unless a wall parts it. So has each lane."""
    touching = {
        frozenset((a, b)) for a, b in combinations(shapes, 2) if shapes[a].intersects(shapes[b])
    }
    lanes, walls = ({frozenset(pair) for pair in plan[kind]} for kind in ("lanes", "walls"))
    unknown = {pair for pair in lanes if not pair <= shapes.keys()}
    if wrong := (lanes & touching) | (walls - touching) | unknown:
        raise ValueError(f"These lanes or walls do not fit the land: {list(map(sorted, wrong))}")
    borders = (touching - walls) | lanes
    symbols = cycle([Symbol.INFANTRY, Symbol.CAVALRY, Symbol.ARTILLERY])
    territories = tuple(
        Territory(
            t["id"],
            t["name"],
            t["continent"],
            tuple(other for other in shapes if frozenset((t["id"], other)) in borders),
            next(symbols),
        )
        for t in territories_of(plan)
    )
    return Board("", continents_of(plan), territories, plan["title"]["en"])


def make(name: str) -> DrawnBoard:
    plan, is_world = read_plan(name), name == "world"
    shapes = ruled_shapes(plan) if is_world else grown_shapes(plan)
    board = classic_board(plan) if is_world else board_of(plan, shapes)
    drawn = draw(
        board,
        [shapes[territory] for territory in board.ids],
        names=names_of(plan),
        board_names=plan["title"],
        credit=CREDIT,
        retouch=retouch_of(plan),
    )
    # The world is older than ids with hashes.
    return DrawnBoard(board, drawn.drawing) if is_world else drawn


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help=f"of {', '.join(PLANS)}")
    parser.add_argument("--pictures", type=Path, help="a folder for an SVG of each")
    options = parser.parse_args()
    for name in options.names or PLANS:
        drawn = make(name)
        (OUTPUT / f"{name}.json").write_text(to_json(drawn.board) + "\n")
        (OUTPUT / f"{name}.drawing.json").write_text(to_json(drawn.drawing) + "\n")
        if options.pictures:
            (options.pictures / f"{name}.svg").write_text(picture(drawn), encoding="utf-8")
        print(drawn.board.id)


if __name__ == "__main__":
    main()
