"""The flaws that a map can be played in spite of."""

from collections import Counter

from kamchatka.boards.flaws import Flaw
from kamchatka.mapmaking.limits import MOST_WARNINGS

# So that one flaw, repeated on every line, does not crowd out the others.
_MOST_OF_A_CAUSE = 5


class Warnings:
    def __init__(self) -> None:
        self._kept: list[Flaw] = []
        self._counts: Counter[str] = Counter()

    def add(self, cause: str, detail: str, name: str = "", line: int = 0) -> None:
        self._counts[cause] += 1
        if self._counts[cause] <= _MOST_OF_A_CAUSE:
            self._kept.append(Flaw(cause, detail, name, line))

    @property
    def flaws(self) -> tuple[Flaw, ...]:
        return tuple(self._kept[:MOST_WARNINGS])
