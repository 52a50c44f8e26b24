"""Sets of cards and what they pay."""

from collections.abc import Sequence

from kamchatka.rules.board import Board, Symbol
from kamchatka.rules.options import CardValues

# With this many cards a seat must trade before it places.
FULL_HAND = 5

_RISING = (4, 6, 8, 10, 12, 15)
_THREE_ALIKE = {Symbol.INFANTRY: 4, Symbol.CAVALRY: 6, Symbol.ARTILLERY: 8}
_ONE_OF_EACH = MOST_FIXED_VALUE = 10
LEAST_FIXED_VALUE = min(_THREE_ALIKE.values())


def rising_value(sets_traded: int) -> int:
    beyond = sets_traded - len(_RISING) + 1
    return _RISING[-1] + 5 * beyond if beyond > 0 else _RISING[sets_traded]


def set_value(board: Board, cards: Sequence[str], values: CardValues, sets_traded: int) -> int:
    """What three cards pay, or 0 if they are no set."""
    shown = [symbol for card in cards if (symbol := board.cards[card])]
    kinds = len(set(shown))
    if kinds == len(shown):
        fixed = _ONE_OF_EACH
    elif kinds == 1:
        fixed = _THREE_ALIKE[shown[0]]
    else:
        return 0
    return fixed if values is CardValues.FIXED else rising_value(sets_traded)
