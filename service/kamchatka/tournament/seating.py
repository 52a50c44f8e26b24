"""Who sits where in each game.

A lap is as many games as there are entries, and puts every entry in every seat once. After a
cycle of laps, every two entries have met equally often.
"""

from collections.abc import Mapping, Sequence
from math import gcd

from kamchatka.tournament.patterns import patterns

Table = tuple[str, ...]


class Seating:
    """Games are numbered from 1. `played` holds the tables of an earlier run, perhaps shorter."""

    def __init__(
        self, names: Sequence[str], seats: int, games: int, played: Mapping[int, Table] = {}
    ) -> None:
        self._names = tuple(names)
        self._seats = seats
        self._patterns = patterns(len(names), seats % len(names))
        # A lap that was begun in one way must be finished in that way, to come out even.
        self._cut_short = {games // len(names): True}
        for number, table in played.items():
            lap = self._lap(number)
            whole, short = self._table(number, False), self._table(number, True)
            if whole != short:
                self._cut_short[lap] = table == short

    @property
    def cycle(self) -> int:
        """In games."""
        return len(self._names) * len(self._patterns)

    def table(self, number: int) -> Table:
        return self._table(number, self._cut_short.get(self._lap(number), False))

    def _lap(self, number: int) -> int:
        return (number - 1) // len(self._names)

    def _table(self, number: int, cut_short: bool) -> Table:
        count = len(self._names)
        lap, game = divmod(number - 1, count)
        cycle, step = divmod(lap, len(self._patterns))
        # Neighbours in the ring take their turns in order, so a lap can stop at any game.
        pattern = tuple(range(self._seats % count)) if cut_short else self._patterns[step]
        # With more seats than entries, the pattern says who has one seat more than the others.
        places = [*pattern, *(place for place in range(count) if place not in pattern)]
        turned = game * self._seats + game // (count // gcd(count, self._seats))
        ring = self._ring(cycle)
        return tuple(ring[(places[seat % count] + turned) % count] for seat in range(self._seats))

    def _ring(self, cycle: int) -> Table:
        """It changes with each cycle, and so do an entry's neighbours and allies."""
        first, *others = self._names
        cut = cycle % len(others)
        return (first, *others[cut:], *others[:cut])
