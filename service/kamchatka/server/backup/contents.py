"""How many games and players some keys make up."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from kamchatka.rules.refusal import counted
from kamchatka.server.store.keys import kind_of


@dataclass(frozen=True)
class Contents:
    games: int
    players: int

    @classmethod
    def of(cls, keys: Iterable[str]) -> Self:
        kinds = [kind_of(name) for name in set(keys)]
        return cls(kinds.count("log"), kinds.count("player"))

    def __bool__(self) -> bool:
        return bool(self.games or self.players)

    def __str__(self) -> str:
        return f"{counted(self.games, 'game')} and {counted(self.players, 'player')}"
