"""The secret missions."""

from collections.abc import Sequence
from dataclasses import dataclass

from kamchatka.rules.board import Board, members


@dataclass(frozen=True, slots=True)
class HoldContinents:
    continents: tuple[str, ...]
    any_others: int = 0


@dataclass(frozen=True, slots=True)
class HoldTerritories:
    count: int
    min_troops: int = 1


@dataclass(frozen=True, slots=True)
class Mission:
    """Exactly one of the three goals is set."""

    continents: HoldContinents | None = None
    territories: HoldTerritories | None = None
    destroy_seat: int = 0


_CONTINENT_GOALS = (
    HoldContinents(("asia", "south_america")),
    HoldContinents(("asia", "africa")),
    HoldContinents(("north_america", "africa")),
    HoldContinents(("north_america", "australia")),
    HoldContinents(("europe", "australia"), any_others=1),
    HoldContinents(("europe", "south_america"), any_others=1),
)
_HOLD_24 = Mission(territories=HoldTerritories(24, 1))
_HOLD_18 = Mission(territories=HoldTerritories(18, 2))


def mission_deck(board: Board, seats: int) -> list[Mission]:
    goals = [g for g in _CONTINENT_GOALS if board.continent_masks.keys() >= set(g.continents)]
    return [
        *(Mission(continents=goal) for goal in goals),
        _HOLD_24,
        _HOLD_18,
        *(Mission(destroy_seat=seat) for seat in range(1, seats + 1)),
    ]


def mission_for(seat: int, drawn: Mission) -> Mission:
    return _HOLD_24 if drawn.destroy_seat == seat else drawn


def is_fulfilled(
    mission: Mission, seat: int, board: Board, held: Sequence[int], troops: Sequence[int]
) -> bool:
    """`held` has each seat's mask of territories, by seat number."""
    own = held[seat]
    if mission.continents:
        whole = board.continents_within(own)
        named = mission.continents.continents
        enough = len(whole) >= len(named) + mission.continents.any_others
        return enough and all(continent in whole for continent in named)
    if goal := mission.territories:
        return own.bit_count() >= goal.count and (
            sum(troops[i] >= goal.min_troops for i in members(own)) >= goal.count
        )
    return not held[mission.destroy_seat]
