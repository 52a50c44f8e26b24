"""What a player learns about a board before the first game."""

from collections.abc import Container, Iterable
from dataclasses import dataclass
from functools import lru_cache

from kamchatka.rules import Board, View
from kamchatka.rules.board import members


@dataclass(frozen=True, slots=True)
class Region:
    """A continent. Its gates are the territories that can be attacked from outside."""

    id: str
    bonus: int
    territories: tuple[int, ...]
    gates: tuple[int, ...]

    @property
    def guards(self) -> int:
        """How many territories it takes to guard. A board's only continent has no gate."""
        return len(self.gates) or 1

    def holder(self, view: View) -> int:
        owner = view.owners[self.territories[0]]
        return owner if all(view.owners[t] == owner for t in self.territories) else 0


@lru_cache(maxsize=8)
def regions_of(board: Board) -> tuple[Region, ...]:
    regions = []
    for continent in board.continents:
        mask = board.continent_masks[continent.id]
        inside = tuple(members(mask))
        gates = tuple(t for t in inside if board.attacker_masks[t] & ~mask)
        regions.append(Region(continent.id, continent.bonus, inside, gates))
    return tuple(regions)


def distances(board: Board, goals: Iterable[int]) -> list[int]:
    """How many borders an army must cross from each territory to the nearest goal."""
    far = len(board.ids)
    steps = [far] * far
    queue = list(goals)
    for goal in queue:
        steps[goal] = 0
    for territory in queue:
        for source in board.attackers[territory]:
            if steps[source] == far:
                steps[source] = steps[territory] + 1
                queue.append(source)
    return steps


def leading_to(board: Board, goal: int, within: Container[int]) -> set[int]:
    """The territories from which troops can get to the goal without leaving those given."""
    found, queue = {goal}, [goal]
    for territory in queue:
        sources = [t for t in board.attackers[territory] if t in within and t not in found]
        found.update(sources)
        queue += sources
    return found
