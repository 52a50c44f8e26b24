"""Which territories border each other: all that touch, and a few across the sea."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from kamchatka.mapmaking.drawing.geometry import parts
from kamchatka.mapmaking.drawing.outlines import Pair
from kamchatka.mapmaking.generating.dividing import Lands
from kamchatka.mapmaking.generating.stream import Stream

# From the middle of one territory to the coast of the other.
_LONGEST_LANE = 430
_LONGEST_SPARE_LANE = 210
_LONGEST_FERRY = 150
_NARROWS = 22
# A lane may be this much longer if it spares a continent one more gate.
_NEW_GATE_COST = 55
_LANE_SPACING = 14
# A continent this small may have a single way out, as Australia has.
_LARGEST_DEAD_END = 5
_FEWEST_TO_WRAP = 30
# On average. The world has 3.95.
_FEWEST_BORDERS_EACH = 2.65


@dataclass(frozen=True)
class _Passage:
    ends: Pair
    line: BaseGeometry
    length: float


class Routes:
    def __init__(self, lands: Lands, stream: Stream) -> None:
        self.neighbors: list[set[int]] = [set() for _ in lands.shapes]
        self.wraps = False
        self._homes, self._sizes = lands.homes, Counter(lands.homes)
        self._bodies = np.array([max(parts(s), key=lambda part: part.area) for s in lands.shapes])
        for a, b in lands.touching:
            self._join(a, b)
        self._open = _passages(lands, self._bodies)
        self._connect(lambda a, b: self._homes[a] == self._homes[b])
        self._connect(lambda a, b: True)
        if len(lands.shapes) >= _FEWEST_TO_WRAP and stream.happens(0.65):
            self._wrap()
        self._open_dead_ends(stream)
        self._link_near_continents(stream)
        self._cross_narrows()
        self._add_ways(1, _LONGEST_SPARE_LANE)
        self._add_ways(2, _LONGEST_FERRY)
        self._add_ways(3, _LONGEST_FERRY / 2)

    def gates(self, continent: int) -> list[int]:
        """Its territories that another continent borders."""
        return [t for t, home in enumerate(self._homes) if home == continent and self._is_gate(t)]

    @property
    def is_worth_playing(self) -> bool:
        """Whether the board is of one piece, each continent too, and more than a corridor."""
        if sum(map(len, self.neighbors)) < _FEWEST_BORDERS_EACH * len(self.neighbors):
            return False
        continents = self._groups(lambda a, b: self._homes[a] == self._homes[b])
        whole = self._groups(lambda a, b: True)
        return len(set(whole)) == 1 and len(set(continents)) == len(self._sizes)

    def _is_gate(self, territory: int) -> bool:
        return any(self._homes[n] != self._homes[territory] for n in self.neighbors[territory])

    def _join(self, a: int, b: int) -> None:
        self.neighbors[a].add(b)
        self.neighbors[b].add(a)

    def _lay_best(self, passages: Iterable[_Passage]) -> bool:
        best = min(passages, key=self._cost, default=None)
        if best:
            self._join(*best.ends)
            crossed = shapely.dwithin([p.line for p in self._open], best.line, _LANE_SPACING)
            self._open = [p for p, is_gone in zip(self._open, crossed, strict=True) if not is_gone]
        return best is not None

    def _cost(self, passage: _Passage) -> float:
        a, b = passage.ends
        new_gates = 2 - self._is_gate(a) - self._is_gate(b)
        return passage.length + _NEW_GATE_COST * new_gates * (self._homes[a] != self._homes[b])

    def _groups(self, counts: Callable[[int, int], bool]) -> list[int]:
        """For each territory, the first of those that it reaches over the borders that count."""
        groups = [-1] * len(self.neighbors)
        for first in range(len(groups)):
            edge = [first] if groups[first] < 0 else []
            while edge:
                groups[at := edge.pop()] = first
                edge += [n for n in self.neighbors[at] if groups[n] < 0 and counts(at, n)]
        return groups

    def _connect(self, counts: Callable[[int, int], bool]) -> None:
        while True:
            groups = self._groups(counts)
            apart = [p for p in self._open if groups[p.ends[0]] != groups[p.ends[1]]]
            if not self._lay_best(p for p in apart if counts(*p.ends)):
                return

    def _wrap(self) -> None:
        """Joins the far west to the far east, at about one latitude."""
        left, top, right, bottom = shapely.bounds(self._bodies).T
        levels = (top + bottom) / 2
        costs = left[:, None] - right + 0.6 * np.abs(levels[:, None] - levels)
        west, east = map(int, np.unravel_index(costs.argmin(), costs.shape))
        level = (levels[west] + levels[east]) / 2
        sides = shapely.points([(left.min() - 80, level), (right.max() + 80, level)])
        ways = shapely.shortest_line(self._bodies[[west, east]], sides)
        others = np.delete(self._bodies, [west, east])
        is_clear = not shapely.dwithin(others[:, None], ways, 5).any()
        if is_clear and self._homes[west] != self._homes[east]:
            self._join(west, east)
            self.wraps = True

    def _beside(self, continent: int) -> set[int]:
        return {self._homes[n] for t in self.gates(continent) for n in self.neighbors[t]}

    def _between(self, continent: int, others: set[int]) -> list[_Passage]:
        homes = [(passage, {self._homes[t] for t in passage.ends}) for passage in self._open]
        return [p for p, both in homes if continent in both and (both - {continent}) & others]

    def _open_dead_ends(self, stream: Stream) -> None:
        """A large continent with one way in would be a fortress that decides the game."""
        may_stay = len(self._sizes) > 4
        for continent in stream.shuffled(list(self._sizes)):
            beside = self._beside(continent) - {continent}
            if len(beside) < 2:
                if may_stay and self._sizes[continent] <= _LARGEST_DEAD_END:
                    may_stay = False
                    continue
                self._lay_best(self._between(continent, set(self._sizes) - beside))
            # A gate for each five territories, at least.
            for _ in range(self._sizes[continent] // 5 - len(self.gates(continent))):
                gates = set(self.gates(continent))
                ways = self._between(continent, set(self._sizes))
                self._lay_best(passage for passage in ways if not gates & set(passage.ends))

    def _link_near_continents(self, stream: Stream) -> None:
        for continent in stream.shuffled(list(self._sizes)):
            ways = self._between(continent, set(self._sizes) - self._beside(continent))
            if stream.happens(0.7):
                self._lay_best(p for p in ways if self._is_spare(p))

    def _is_spare(self, passage: _Passage) -> bool:
        """Whether it is short, and leaves each continent a territory that is not a gate."""
        homes = {self._homes[territory]: territory for territory in passage.ends}
        return passage.length < _LONGEST_SPARE_LANE and (
            len(homes) == 1
            or all(len({end, *self.gates(h)}) <= 0.6 * self._sizes[h] for h, end in homes.items())
        )

    def _cross_narrows(self) -> None:
        """Two lands that all but touch would be taken for neighbours."""
        while self._lay_best(p for p in self._open if p.length < _NARROWS):
            pass

    def _add_ways(self, borders: int, longest: float) -> None:
        """One more for each territory that has only so many, where the sea allows it."""
        for territory, neighbors in enumerate(self.neighbors):
            if len(neighbors) == borders:
                ways = (p for p in self._open if territory in p.ends and p.length < longest)
                self._lay_best(filter(self._is_spare, ways))


def _passages(lands: Lands, bodies: np.ndarray) -> list[_Passage]:
    """The shortest way between each two territories, where that is over open water."""
    rough = shapely.simplify(bodies, 3)
    tree = shapely.STRtree(rough)
    near = tree.query(shapely.centroid(rough), "dwithin", _LONGEST_LANE).T.tolist()
    pairs = sorted(
        {(min(pair), max(pair)) for pair in near if pair[0] != pair[1]} - {*lands.touching}
    )
    ends = np.array(pairs, dtype=int).reshape(-1, 2)
    lines = shapely.shortest_line(rough[ends[:, 0]], rough[ends[:, 1]])
    line, land = tree.query(shapely.buffer(lines, 6, cap_style="flat"), "intersects")
    blocked = set(line[(ends[line] != land[:, None]).all(axis=1)].tolist())
    return [
        _Passage(pair, lines[i], lines[i].length)
        for i, pair in enumerate(pairs)
        if i not in blocked
    ]
