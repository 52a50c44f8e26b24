"""How much master weighs in one plan. Every bound is a count, so that a seed repeats a game."""

from dataclasses import dataclass

from kamchatka.rules import Board

_LARGE_BOARD = 60


@dataclass(frozen=True, slots=True)
class Effort:
    beam: tuple[int, ...] = ()
    """How many of the best plans get a second campaign, a third, and so on."""
    routes: int = 2
    """Tried for each elimination."""
    changes: int = 8
    """Tried on the best of those routes."""
    fortified: int = 1
    """Plans whose fortifications are weighed."""
    answered: int = 0
    """Plans to which the replies are worked out."""
    stretch: float = 1
    """An elimination is not tried if it costs over this share of all that the seat could spend."""
    sketches: bool = False
    """Whether it only looks at eliminations, and takes any other turn to be a quiet one."""


BRIEF = Effort((1, 1), changes=20)
REPLY = Effort(changes=3, stretch=0.88, sketches=True)
# For the start of a turn, and for second thoughts in the course of it.
THOROUGH = (Effort((2, 1, 1), 6, 60, 3, 8), Effort((1, 1), 4, 40, 2, 6))
BRISK = (Effort((1, 1), 3, 20, 1, 0), Effort((1,), 2, 10, 1, 0))


def efforts_on(board: Board) -> tuple[Effort, Effort]:
    return BRISK if len(board.territories) > _LARGE_BOARD else THOROUGH
