"""Tables that make all entries meet equally often: a cyclic difference family.

The entries stand in a ring, and a pattern picks some of its places. As the pattern is turned once
round the ring, two entries meet as often as their distance occurs in it. So what is needed is a
list of patterns in which all distances occur equally often.
"""

from collections import Counter
from functools import cache
from itertools import permutations
from math import gcd, isqrt
from random import Random

Pattern = tuple[int, ...]

# The search is bounded by count, so that it gives the same patterns everywhere.
_STEPS = 12_000
_MOST_DOUBLINGS = 2
_PLACES_TRIED = 12


@cache
def patterns(entries: int, size: int) -> list[Pattern]:
    """Each has `size` of the ring's places. They are ordered so that the first few are even too."""
    if not 1 < size < entries - 1:
        return [tuple(range(size))]
    pairs = size * (size - 1)
    count = (entries - 1) // gcd(entries - 1, pairs)
    if entries % 2 == 0 and count * pairs // (entries - 1) % 2:
        # The distance across the ring always occurs twice at once.
        count *= 2
    best, excess = _search(entries, size, count)
    if excess and all(entries % factor for factor in range(2, isqrt(entries) + 1)):
        # In a ring of prime size, evenly spaced places with every spacing are exactly even.
        spacings = range(1, entries // 2 + 1)
        best, excess = [tuple(i * s % entries for i in range(size)) for s in spacings], 0
    for doubling in range(1, _MOST_DOUBLINGS + 1):
        if excess and not (longer := _search(entries, size, count << doubling))[1]:
            best, excess = longer
    return _evenest_first(best, entries)


def _distances(pattern: Pattern | list[int], entries: int) -> list[int]:
    return [(a - b) % entries for a, b in permutations(pattern, 2)]


def _search(entries: int, size: int, count: int) -> tuple[list[Pattern], int]:
    """Moves one place at a time to where it does most good. Also gives the squared unevenness."""
    random = Random(0)
    found = [random.sample(range(entries), size) for _ in range(count)]
    surplus = [-(count * size * (size - 1) // (entries - 1))] * entries
    surplus[0] = 0
    for pattern in found:
        for distance in _distances(pattern, entries):
            surplus[distance] += 1

    def add(place: int, others: list[int], step: int) -> int:
        change = 0
        for other in others:
            for distance in (place - other, other - place):
                change += 2 * step * surplus[distance] + 1
                surplus[distance] += step
        return change

    def cost(place: int, others: list[int]) -> int:
        change = add(place, others, 1)
        add(place, others, -1)
        return change

    excess = sum(more * more for more in surplus)
    for _ in range(_STEPS):
        if not excess:
            break
        pattern = random.choice(found)
        old = pattern.pop(random.randrange(size))
        excess += add(old, pattern, -1)
        tried = [*random.sample(range(entries), min(entries, _PLACES_TRIED)), old]
        free = [place for place in tried if place not in pattern]
        # A little noise gets it out of dead ends.
        new = min(free, key=lambda place: cost(place, pattern) + random.expovariate(1))
        excess += add(new, pattern, 1)
        pattern.append(new)
    return [tuple(pattern) for pattern in found], excess


def _evenest_first(found: list[Pattern], entries: int) -> list[Pattern]:
    left = [(pattern, Counter(_distances(pattern, entries))) for pattern in found]
    met: Counter[int] = Counter()
    ordered = []
    while left:
        best = min(left, key=lambda one: sum(n * (2 * met[d] + n) for d, n in one[1].items()))
        left.remove(best)
        met.update(best[1])
        ordered.append(best[0])
    return ordered
