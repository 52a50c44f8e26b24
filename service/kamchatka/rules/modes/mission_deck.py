"""The cards of Secret Mission: a board's own, the classic ones, or ones made to its measure."""

from collections import Counter
from functools import lru_cache

from kamchatka.rules.board import CLASSIC_SIZE, WORLD_ID, Board
from kamchatka.rules.missions import HoldContinents, HoldTerritories, Mission

_CLASSIC_GOALS: tuple[HoldContinents, ...] = (
    HoldContinents(("asia", "south_america")),
    HoldContinents(("asia", "africa")),
    HoldContinents(("north_america", "africa")),
    HoldContinents(("north_america", "australia")),
    HoldContinents(("europe", "australia"), any_others=1),
    HoldContinents(("europe", "south_america"), any_others=1),
)
# In territories of the classic board: what those six ask for on average, and how far a made
# one may differ.
_USUAL_SHARE = 16
_LEEWAY = 4
_MOST_NAMED = 5


def mission_deck(board: Board, seats: int) -> list[Mission]:
    if own := [mission for mission in board.missions if mission.destroy_seat <= seats]:
        return own
    if board.id == WORLD_ID:
        goals = _CLASSIC_GOALS
    else:
        goals = _made_goals(tuple((c, m.bit_count()) for c, m in board.continent_masks.items()))
    return [
        *(Mission(continents=goal) for goal in goals),
        Mission(territories=HoldTerritories(board.scaled(24), 1)),
        Mission(territories=HoldTerritories(board.scaled(18), 2)),
        *(Mission(destroy_seat=seat) for seat in range(1, seats + 1)),
    ]


def mission_for(seat: int, drawn: Mission, board: Board) -> Mission:
    """A seat that draws its own colour must hold territories instead."""
    if drawn.destroy_seat != seat:
        return drawn
    usual = Mission(territories=HoldTerritories(board.scaled(24), 1))
    own = (m for m in board.missions if m.territories and m.territories.min_troops == 1)
    return next(own, usual)


@lru_cache(64)
def _made_goals(continents: tuple[tuple[str, int], ...]) -> tuple[HoldContinents, ...]:
    """Starts a set from each continent, largest first, and adds those that are least asked for."""
    sizes, total = dict(continents), sum(size for _, size in continents)
    uses: Counter[str] = Counter()
    goals: list[tuple[str, ...]] = []

    def excess(chosen: list[str]) -> int:
        return sum(sizes[c] for c in chosen) * CLASSIC_SIZE - _USUAL_SHARE * total

    def in_board_order(chosen: list[str]) -> tuple[str, ...]:
        return tuple(c for c in sizes if c in chosen)

    for first in sorted(sizes, key=lambda c: -sizes[c]):
        chosen = [first]
        while len(chosen) < _MOST_NAMED:
            nearer = [
                c
                for c in sizes
                if c not in chosen
                and abs(excess([*chosen, c])) < abs(excess(chosen))
                and excess([*chosen, c]) <= _LEEWAY * total
                and in_board_order([*chosen, c]) not in goals
            ]
            if not nearer:
                break
            chosen.append(min(nearer, key=lambda c: (uses[c], -sizes[c])))
        if abs(excess(chosen)) <= _LEEWAY * total:
            goals.append(in_board_order(chosen))
            uses.update(chosen)
        if len(goals) == len(_CLASSIC_GOALS):
            break
    return tuple(map(HoldContinents, goals))
