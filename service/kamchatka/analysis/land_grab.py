"""What the board would be if seats spent a turn each on nothing but the score.

No dice are rolled: every conquest costs what it does on average, times the attacker's luck.
"""

from collections.abc import Iterable
from heapq import heapify, heappop, heappush
from itertools import combinations

from kamchatka.rules import Seat, View
from kamchatka.rules.board import mask_of
from kamchatka.rules.cards import set_value

# The attackers that fall for each defender, and how many fewer because the last one rolls alone.
_LOSSES, _LAST_DEFENDER = 0.85, 0.3


class LandGrab:
    """`toll` is the factor on the attackers' losses. The view must show the cards."""

    def __init__(self, view: View, toll: float) -> None:
        self._view, self._toll = view, toll
        self._neighbors = view.board.neighbors
        self._capitals = [view.board.index[seat.capital] for seat in view.seats if seat.capital]
        self._sets_traded = view.sets_traded
        self.owners = list(view.owners)
        self._troops = [float(count) for count in view.troops]
        # In a turn: the troops not yet placed, and where each territory's attackers come from.
        self._reserve = 0.0
        self._bases: dict[int, int] = {}
        self._allied: set[int] = set()

    def capitals(self, seat: int) -> int:
        return sum(self.owners[capital] == seat for capital in self._capitals)

    def play(self, seat: Seat, *, for_capitals: bool) -> None:
        self._bases = {t: t for t, owner in enumerate(self.owners) if owner == seat.number}
        if not self._bases:
            return
        allies = self._view.allies_of(seat)
        self._allied = {t for t, owner in enumerate(self.owners) if owner in allies}
        income = self._view.board.income(mask_of(self._bases))
        self._reserve = income + self._trade(seat)
        while for_capitals and (route := self._route_to_capital()):
            for target in route[1:]:
                self._conquer(self._bases[route[0]], target)
        self._take_cheapest_first(seat.number)

    def _trade(self, seat: Seat) -> int:
        view = self._view
        troops = max(
            (
                set_value(view.board, cards, view.rules.card_values, self._sets_traded)
                for cards in combinations(seat.cards, 3)
            ),
            default=0,
        )
        self._sets_traded += troops > 0
        return troops

    def _cost(self, target: int) -> float:
        return 1 + self._toll * (_LOSSES * self._troops[target] - _LAST_DEFENDER)

    def _force(self, base: int) -> float:
        return self._troops[base] - 1 + self._reserve

    def _targets(self, source: int) -> Iterable[int]:
        return (
            t for t in self._neighbors[source] if t not in self._bases and t not in self._allied
        )

    def _conquer(self, base: int, target: int) -> None:
        left = self._troops[base] - self._cost(target)
        self._reserve -= max(0, 1 - left)
        self._troops[base], self._troops[target] = max(1, left), 1
        self.owners[target], self._bases[target] = self.owners[base], base

    def _route_to_capital(self) -> tuple[int, ...]:
        """From a territory of the seat's own, the route that leaves it the most troops."""
        routes: list[tuple[float, tuple[int, ...]]] = [
            (-self._force(base), (t,)) for t, base in self._bases.items()
        ]
        heapify(routes)
        reached = set()
        while routes and routes[0][0] <= 0:
            lacking, route = heappop(routes)
            if len(route) > 1 and route[-1] in self._capitals:
                return route
            for target in self._targets(route[-1]):
                if target not in reached:
                    reached.add(target)
                    heappush(routes, (lacking + self._cost(target), (*route, target)))
        return ()

    def _take_cheapest_first(self, seat: int) -> None:
        def attacks_from(source: int) -> list[tuple[float, float, int, int]]:
            base = self._bases[source]
            return [(self._cost(t), -self._troops[base], base, t) for t in self._targets(source)]

        attacks = [attack for source in self._bases for attack in attacks_from(source)]
        heapify(attacks)
        while attacks:
            cost, _, base, target = heappop(attacks)
            if self.owners[target] != seat and cost <= self._force(base):
                self._conquer(base, target)
                for attack in attacks_from(target):
                    heappush(attacks, attack)
