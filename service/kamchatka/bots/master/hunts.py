"""The surest way to take all of a set of territories, such as everything that a rival has."""

from collections.abc import Collection, Iterator
from copy import copy
from random import Random

from kamchatka.bots.hard.routes import Theater, cover
from kamchatka.bots.master.assault import Assault
from kamchatka.bots.master.effort import Effort

# Beyond these odds a way is not worth improving, nor below those worth trying.
_SURE, _HOPELESS = 0.985, 0.01


def hunt(theater: Theater, targets: Collection[int], effort: Effort) -> Assault | None:
    """The best of a few routes, improved by small changes."""
    if not 0 < sum([theater.costs[t] for t in targets]) <= effort.stretch * theater.budget:
        return None
    best = None
    for variant in _variants(theater, effort.routes):
        if steps := cover(variant, targets):
            assault = Assault(theater, {target: source for source, target in steps})
            if not best or assault.merit > best.merit:
                best = assault
            if best.odds > _SURE:
                return best
            if best.odds < _HOPELESS**2:
                return None
    if not best:
        return None
    best = max(best, Assault(theater, best.sources, wear=True), key=lambda a: a.odds)
    return _improved(theater, best, targets, effort.changes) if best.odds > _HOPELESS else None


def _variants(theater: Theater, tries: int) -> Iterator[Theater]:
    """The theater with its figures blurred, so that a greedy search takes other turns."""
    random = Random(0)
    armies = sorted(theater.spare, key=theater.spare.__getitem__, reverse=True)
    for attempt in range(tries if armies else 0):
        variant = copy(theater)
        variant.budget = 1.3 * theater.budget
        if attempt % 2 and (lead := armies[attempt // 4 % len(armies)]) in theater.depots:
            variant.spare = theater.spare | {lead: theater.force(lead)}
        if attempt > 1:
            variant.costs = [cost * (0.6 + 0.8 * random.random()) for cost in theater.costs]
        yield variant


def _improved(theater: Theater, best: Assault, targets: Collection[int], changes: int) -> Assault:
    """Tries to attack each territory from elsewhere, and keeps what is better."""
    changed = True
    while changed and best.odds < _SURE:
        changed = False
        for _, target in reversed(best.steps):
            for source in theater.board.attackers[target]:
                if sources := _moved(theater, best.sources, target, source, targets):
                    if not changes:
                        return best
                    changes -= 1
                    if (other := Assault(theater, sources, wear=True)).merit > 1.001 * best.merit:
                        best, changed = other, True
    return best


def _moved(
    theater: Theater, sources: dict[int, int], target: int, source: int, wanted: Collection[int]
) -> dict[int, int] | None:
    """With the target attacked from that source, if it can be, and no detour that leads nowhere."""
    if sources.get(target, source) == source:
        return None
    root = source
    while root in sources and root != target:
        root = sources[root]
    if root not in theater.spare or not theater.force(root):
        return None
    moved, left = sources | {target: source}, sources[target]
    while left in moved and left not in wanted and left not in moved.values():
        left = moved.pop(left)
    return moved
