"""`kamchatka verify`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from kamchatka.gamefile import MAX_FILE_BYTES, narrate, read_game
from kamchatka.gamefile import verify as verify_moves
from kamchatka.hosting.failure import Failure
from kamchatka.rules import Move, Refusal, State
from kamchatka.rules.events import DiceRolled

GameFile = Annotated[Path, typer.Argument(metavar="FILE", help="An exported game.")]


def open_verified(file: Path) -> tuple[list[Move], State]:
    """The file's moves and the state that they end in."""
    try:
        with file.open("rb") as source:
            moves = read_game(source.read(MAX_FILE_BYTES + 1))
        return moves, verify_moves(moves)
    except OSError as error:
        raise Failure(f"Cannot read {file}: {error.strerror}.") from None
    except Refusal as refusal:
        raise Failure(refusal.detail) from None


def verify(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Exported games.")],
) -> None:
    """Check a game file's commitment, dice and moves, with no server. Exits 0 if all hold."""
    for file in files:
        if len(files) > 1:
            print(f"{str(file)!a}:", flush=True)
        _report(*open_verified(file))


def _report(moves: list[Move], end: State) -> None:
    rolls = sum(isinstance(event, DiceRolled) for move in moves for event in move.events)
    report = (
        f"The game holds: {len(moves):,} moves follow the rules, and its {rolls:,} rolls and "
        "every deal and draw follow from the seed.\n"
        f"{narrate(moves[-1].events[-1], end)}\n"
        f"Commitment: {end.seed_commitment}\n"
        "If that is the commitment which the game showed before it started, the dice were fixed "
        "from then on."
    )
    encoding = sys.stdout.encoding
    print(report.encode(encoding, "replace").decode(encoding))
