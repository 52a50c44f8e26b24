"""A position that a turn might lead to."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from kamchatka.bots.hard.judge import Outcome
from kamchatka.rules import Symbol, View
from kamchatka.rules.cards import FULL_HAND, rising_value

_SET_SIZE = 3
_SYMBOLS = (Symbol.INFANTRY, Symbol.CAVALRY, Symbol.ARTILLERY)
_WILD_SHARE = 2 / 44
_FIXED_SET = 8


@dataclass(slots=True)
class Position:
    owners: list[int]
    troops: list[float]
    cards: list[int]
    """How many, by seat number."""
    sets_traded: int
    known: tuple[int, ...]
    """The symbols of those of the viewer's cards that it has seen. 0 is wild."""

    @classmethod
    def of(cls, view: View) -> "Position":
        cards = [0, *[seat.card_count for seat in view.seats]]
        known = symbols_of(view, view.me.cards)
        return cls(list(view.owners), list(view.troops), cards, view.sets_traded, known)

    def copy(self) -> "Position":
        """Its lists are shared, and so are replaced and never changed."""
        return Position(self.owners, self.troops, self.cards, self.sets_traded, self.known)

    def land_of(self, seat: int) -> list[int]:
        return [t for t, owner in enumerate(self.owners) if owner == seat]

    def troops_of(self, seat: int) -> int:
        return round(sum([self.troops[t] for t in self.land_of(seat)]))

    def after(self, seat: int, outcome: Outcome) -> "Position":
        """The seat takes the cards of any that it eliminates."""
        owners, troops, cards = self.owners, self.troops[:], self.cards
        for territory, count in outcome.troops.items():
            troops[territory] = count
        if outcome.taken:
            owners = owners[:]
            for territory in outcome.taken:
                owners[territory] = seat
            for loser in {self.owners[territory] for territory in outcome.taken}:
                if loser not in owners:
                    cards = cards[:]
                    cards[seat], cards[loser] = cards[seat] + cards[loser], 0
        return Position(owners, troops, cards, self.sets_traded, self.known)

    def trade(self, view: View, seat: int) -> int:
        """Trades a set of the seat's, and gives what it pays."""
        self.cards = self.cards[:]
        self.cards[seat] -= _SET_SIZE
        self.sets_traded += 1
        if seat == view.viewer_seat:
            self.known = ()
        return rising_value(self.sets_traded - 1) if view.next_set_troops else _FIXED_SET

    def trade_down(self, view: View, seat: int) -> int:
        """Makes the trades that an overfull hand forces, and gives what they pay."""
        paid = 0
        if self.cards[seat] > FULL_HAND:
            while self.cards[seat] >= FULL_HAND:
                paid += self.trade(view, seat)
        return paid


def symbols_of(view: View, cards: Iterable[str]) -> tuple[int, ...]:
    return tuple(sorted([view.board.cards[card] or 0 for card in cards]))


@cache
def chance_of_set(known: tuple[int, ...], cards: int) -> float:
    """In a hand of so many cards, of which some are known."""
    if cards < _SET_SIZE or cards >= FULL_HAND:
        return float(cards >= _SET_SIZE)
    if len(known) >= cards:
        counts = Counter(known)
        return float(0 in counts or len(counts) == 3 or max(counts.values()) >= 3)
    drawn = [chance_of_set(tuple(sorted((*known, symbol))), cards) for symbol in _SYMBOLS]
    return _WILD_SHARE + (1 - _WILD_SHARE) * sum(drawn) / 3
