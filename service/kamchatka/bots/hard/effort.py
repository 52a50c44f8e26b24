"""How much is weighed in one plan.

A turn on a large board has more plans, and each position takes longer to judge.
"""

from dataclasses import dataclass

from kamchatka.rules import Board

_LARGE_BOARD = 60


@dataclass(frozen=True, slots=True)
class Effort:
    continents: int
    """To take, the most promising first."""
    gates: int
    """To break into rivals' continents by."""
    posts: int
    """To strengthen, the weakest first."""
    single_attacks: int
    detours: int
    """Territories that are searched for a way to a target."""
    raid_lengths: tuple[int, ...]
    follows_through: bool
    """Whether a campaign that is on course goes on to its next army without a new plan."""


# On the world, only the single attacks and the raids come up against these.
_THOROUGH = Effort(8, 18, 24, 10, 42, (2, 3, 5, 8, 12, 18), follows_through=False)
_BRISK = Effort(4, 3, 5, 5, 10, (2, 4, 8, 16, 32), follows_through=True)


def effort_on(board: Board) -> Effort:
    return _BRISK if len(board.territories) > _LARGE_BOARD else _THOROUGH
