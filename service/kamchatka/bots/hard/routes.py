"""Ways across the map: through given territories, or wherever the pickings are best."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from heapq import heappop, heappush
from itertools import pairwise

from kamchatka.bots.battles import losses
from kamchatka.bots.hard.effort import Effort, effort_on
from kamchatka.rules import Board

Step = tuple[int, int]
"""An attack, from a source to a target."""

# What it wastes to start another army or to split one: each must bring its own margin.
_FORK = 1.5
_BEAM = 6


@dataclass(slots=True)
class Theater:
    """A position, and the troops that a seat has yet to put somewhere in it."""

    board: Board
    me: int
    owners: list[int]
    troops: list[int]
    pool: int
    depots: Collection[int]
    """Where the pool may go."""
    garrison: int
    """What stays on each territory."""
    friends: Collection[int]
    """The seat and its allies, whose land it can neither attack nor cross."""
    spare: dict[int, int] = field(init=False)
    """By own territory that can attack a foe."""
    costs: list[float] = field(init=False)
    budget: float = field(init=False)
    """The most that all its armies might conquer."""
    effort: Effort = field(init=False)

    def __post_init__(self) -> None:
        owners, me = self.owners, self.me
        self.effort = effort_on(self.board)
        self.costs = [losses(troops)[0] + self.garrison for troops in self.troops]
        self.spare = {}
        for territory, neighbors in enumerate(self.board.neighbors):
            if owners[territory] == me:
                for neighbor in neighbors:
                    if owners[neighbor] not in self.friends:
                        self.spare[territory] = max(0, self.troops[territory] - self.garrison)
                        break
        self.budget = 1.05 * (self.pool + sum(s - 1 for s in self.spare.values() if s > 1)) + 2

    def force(self, territory: int) -> int:
        return self.spare[territory] + (self.pool if territory in self.depots else 0)


def cover(theater: Theater, targets: Collection[int]) -> list[Step]:
    """Attacks that take all the targets, or none if that is clearly too much.

    The army that can do the most goes first, across other territories if it must, and goes on
    until it is spent or walled in.
    """
    costs, neighbors = theater.costs, theater.board.neighbors
    remaining = {t for t in targets if theater.owners[t] not in theater.friends}
    budget = theater.budget
    if not 0 < sum([costs[t] for t in remaining]) <= budget:
        return []
    left = {t: float(spare) for t, spare in theater.spare.items() if theater.force(t)}
    roots, ends = {t: t for t in left}, set[int]()
    steps: list[Step] = []

    def exits(territory: int) -> int:
        return len(remaining.intersection(neighbors[territory]))

    def merit(source: int) -> float:
        detour, _, entry = ways[source]
        army = left[roots[source]]
        funded = army >= detour + costs[entry] or (theater.pool and roots[source] in theater.depots)
        return (
            min(max(army, 0), detour + clusters[entry])
            - 1.3 * detour
            - (0 if source in ends else _FORK)
            - (0 if funded else 5 + detour + costs[entry] - army)
            + 0.001 * army
        )

    while remaining:
        budget_left = budget - sum(costs[t] for t in remaining)
        if budget_left < 0:
            return []
        ways = _ways_to(theater, sorted(remaining, key=exits), roots, budget_left)
        if not ways:
            return []
        clusters = _cluster_costs(theater, remaining)
        here = max(ways, key=merit)
        root, (detour, route, entry) = roots[here], ways[here]
        on_credit = left[root] < detour + costs[entry]
        ends.discard(here)
        while route:
            there = route.pop()
            steps.append((here, there))
            here, roots[there] = there, root
            left[root] -= costs[there]
            budget -= costs[there]
            remaining.discard(there)
            if not route and (onward := remaining.intersection(neighbors[here])):
                there = min(sorted(onward), key=lambda t: exits(t) or 9)
                if on_credit or left[root] >= 1.2 * costs[there] + 1:
                    route.append(there)
        ends.add(here)
    return steps


def _ways_to(
    theater: Theater, targets: list[int], sources: Collection[int], longest: float
) -> dict[int, tuple[float, list[int], int]]:
    """By source: the cost of the way to the nearest target, that way backwards, and the target."""
    owners, friends, costs = theater.owners, theater.friends, theater.costs
    attackers = theater.board.attackers
    queue = [(0.0, rank, [target]) for rank, target in enumerate(targets)]
    seen = set(targets)
    ways = {}
    for _ in range(len(targets) + theater.effort.detours):
        if not queue:
            break
        detour, rank, route = heappop(queue)
        for neighbor in attackers[route[-1]]:
            if neighbor in seen:
                continue
            seen.add(neighbor)
            if neighbor in sources:
                ways[neighbor] = (detour, route[:], route[0])
            elif owners[neighbor] not in friends and detour + costs[neighbor] <= longest:
                heappush(queue, (detour + costs[neighbor], rank, [*route, neighbor]))
    return ways


def _cluster_costs(theater: Theater, targets: set[int]) -> dict[int, float]:
    """By target: the cost of all the targets that hang together with it."""
    totals: dict[int, float] = {}
    unreached = set(targets)
    for target in targets:
        if target not in totals:
            cluster = [target]
            unreached.discard(target)
            for member in cluster:
                onward = [n for n in theater.board.neighbors[member] if n in unreached]
                unreached.difference_update(onward)
                cluster += onward
            totals |= dict.fromkeys(cluster, sum(theater.costs[t] for t in cluster))
    return totals


def raids(theater: Theater, lures: list[float]) -> Iterator[list[list[Step]]]:
    """The most tempting single-army routes of one step, then of two, and so on."""
    owners, friends, costs = theater.owners, theater.friends, theater.costs
    beam = [(0.0, float(theater.force(t)), [t]) for t in theater.spare]
    while beam:
        longer: dict[int, tuple[float, float, list[int]]] = {}
        for gain, army, path in beam:
            for there in theater.board.neighbors[path[-1]]:
                if owners[there] not in friends and army >= costs[there] and there not in path:
                    route = (gain + lures[there], army - costs[there], [*path, there])
                    if there not in longer or route > longer[there]:
                        longer[there] = route
        beam = sorted(longer.values(), key=lambda route: -route[0] - 0.15 * min(route[1], 20))
        del beam[_BEAM:]
        yield [list(pairwise(path)) for _, _, path in beam[:2]]
