"""What `arena` and `tournament` do as their games come in: show progress, and save them."""

import sys
import time
from collections.abc import Generator, Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from kamchatka.boards import Drawing
from kamchatka.hosting.failure import Failure
from kamchatka.rules import Move

MOST_GAMES = 1_000_000
MOST_JOBS = 256
_SECONDS_BETWEEN_LINES = 5

Played = TypeVar("Played")


def with_progress(
    games: Iterable[Played], total: int, done: int = 0
) -> Generator[Played, None, None]:
    """A bar on a terminal, and a line now and then in a log."""
    console = Console(stderr=True, markup=False, emoji=False, highlight=False)
    if console.is_terminal:
        columns = *Progress.get_default_columns(), MofNCompleteColumn()
        with Progress(*columns, console=console, transient=True, redirect_stdout=False) as bar:
            task = bar.add_task("Playing", total=total, completed=done)
            for game in games:
                yield game
                bar.advance(task)
        return
    reported = time.monotonic()
    for played, game in enumerate(games, done + 1):
        yield game
        if time.monotonic() - reported > _SECONDS_BETWEEN_LINES:
            reported = time.monotonic()
            print(f"Played {played:,} of {total:,} games", file=sys.stderr)


def save_game(moves: Sequence[Move], drawing: Drawing | None, path: Path) -> None:
    # Only this needs protobuf, which is slow to import.
    from kamchatka.gamefile import write_game

    now = time.time_ns() // 1_000_000
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(write_game([replace(move, time=now) for move in moves], drawing))
    except OSError as error:
        raise Failure(f"Cannot write {path}: {error.strerror}.") from None
