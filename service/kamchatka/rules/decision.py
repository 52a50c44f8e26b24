"""The answer to one command, while it is being worked out."""

from collections.abc import Sequence
from typing import TypeVar

from kamchatka.rules.chance import Chance, chance_of
from kamchatka.rules.events import Event
from kamchatka.rules.evolve import evolve
from kamchatka.rules.state import State

T = TypeVar("T")


class Decision:
    """Gathers events, and can tell the state that they lead to without touching the real one."""

    __slots__ = ("_applied", "_chance", "_state", "events")

    def __init__(self, state: State, chance: Chance | None) -> None:
        self.events: list[Event] = []
        self._state = state
        self._chance = chance
        self._applied = 0

    def emit(self, *events: Event) -> None:
        self.events += events

    def now(self) -> State:
        """The state after the events so far. Most commands never need the copy that this makes."""
        if self._applied < len(self.events):
            if not self._applied:
                self._state = self._state.copy()
            for event in self.events[self._applied :]:
                evolve(self._state, event)
            self._applied = len(self.events)
        return self._state

    def chance(self, purpose: str) -> tuple[Chance, int]:
        """The source of chance, and the purpose's next counter."""
        state = self.now()
        return self._chance or chance_of(state.seed, state.entropy), state.counters.get(purpose, 0)

    def draw(self, purpose: str, bound: int, count: int = 1) -> list[int]:
        """The event that tells of these results must be emitted before the next draw."""
        chance, counter = self.chance(purpose)
        return chance.draw(purpose, counter, bound, count)

    def pick(self, purpose: str, items: Sequence[T]) -> T:
        return items[self.draw(purpose, len(items))[0]]

    def shuffle(self, purpose: str, items: Sequence[T]) -> list[T]:
        chance, first = self.chance(purpose)
        left = list(items)
        return [left.pop(chance.draw(purpose, first + i, len(left))[0]) for i in range(len(items))]
