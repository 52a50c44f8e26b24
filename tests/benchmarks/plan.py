"""What a row of the benchmark measures, and for how long."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Length:
    rounds: int
    # Of the rows that need a new server, or a minute, for each round.
    slow_rounds: int
    warm_up_seconds: float
    seconds: float
    # The moves in the games that are rebuilt.
    cold_moves: tuple[int, ...]
    with_rival: bool
    arena_games: int = 16


FULL = Length(
    rounds=5,
    slow_rounds=2,
    warm_up_seconds=2,
    seconds=6,
    cold_moves=(2_000, 20_000),
    with_rival=True,
    arena_games=60,
)
SHORT = Length(
    rounds=6, slow_rounds=1, warm_up_seconds=1, seconds=2, cold_moves=(2_000,), with_rival=False
)


@dataclass(frozen=True)
class Measure:
    name: str
    target: str = ""


@dataclass(frozen=True)
class Row:
    # Takes a `Serve` and a `Length`, and yields each round's figures by their `Measure`.
    # If it ends after a round, it is called again with a new `Serve`.
    rounds: Callable
    slow: bool = False
    # False where release 1 lacks the feature, or would take gigabytes and minutes.
    with_release: bool = True
    # The measure that boardgame.io's moves a second are set beside.
    rate: Measure | None = None
