"""`kamchatka map`."""

from pathlib import Path
from typing import Annotated

import typer

from kamchatka.boards import DrawnBoard
from kamchatka.cli.options import flag
from kamchatka.hosting.failure import Failure
from kamchatka.rules import Refusal
from kamchatka.rules.refusal import counted


def map(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A .map file, or a zip with one.")],
    picture: Annotated[
        Path | None, flag("picture", "OUT.svg", "Also draw the board into this file.")
    ] = None,
) -> None:
    """Check a Domination or Conquest map, with no server. Exits 0 if it can be played.

    The pictures and cards of a .map file are looked for in its folder.
    """
    # `kamchatka --help` imports every command, and should not wait for Pillow and shapely.
    from kamchatka.mapmaking import drawing, importing

    try:
        imported = importing.import_path(file)
    except OSError as error:
        raise Failure(f"Cannot read {error.filename or file}: {error.strerror}.") from None
    except Refusal as refusal:
        raise Failure(refusal.detail) from None
    print(_description(imported.drawn))
    for flaw in imported.flaws:
        print(f"Warning: {flaw.sentence}")
    if picture:
        if picture.exists() and picture.samefile(file):
            raise Failure("--picture names the map itself. Give it a name that ends in .svg.")
        try:
            picture.write_text(drawing.picture(imported.drawn), encoding="utf-8")
        except OSError as error:
            raise Failure(f"Cannot write {picture}: {error.strerror}.") from None


def _description(drawn: DrawnBoard) -> str:
    """The validator has seen to it that no name can steer a terminal."""
    board, credit = drawn.board, drawn.drawing.credit
    missions = counted(len(board.missions), "mission") if board.missions else "the usual missions"
    lines = [
        f"{board.title}{f', by {credit},' if credit else ''} can be played.",
        f"Id: {board.id}",
        f"{len(board.territories)} territories, {counted(len(board.continents), 'continent')},"
        f" {counted(len(board.cards), 'card')} and {missions}.",
        "Territories  Bonus  Continent",
    ]
    for continent in board.continents:
        size = board.continent_masks[continent.id].bit_count()
        lines.append(f"{size:11}  {continent.bonus:5}  {continent.name}")
    return "\n".join(lines)
