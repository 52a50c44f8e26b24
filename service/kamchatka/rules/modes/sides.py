"""Which teams, and which win by share of the board, go with a table."""

from dataclasses import dataclass

from kamchatka.rules.options import TEAM_SIZES

# A share that wins is this many points above an even one.
_LEAST_LEAD = 15


@dataclass(slots=True)
class SideOption:
    """game_service.proto explains each field."""

    team_size: int
    least_win_percent: int


def count_sides(seats: int, team_size: int) -> int:
    """In a lobby that is still filling, the last team may be short."""
    return max(2, -(-seats // team_size)) if team_size else seats


def is_even(seats: int, team_size: int) -> bool:
    return not team_size or seats == team_size * count_sides(seats, team_size)


def team_sizes(seats: int) -> list[int]:
    return [size for size in TEAM_SIZES if is_even(seats, size)]


def least_win_percent(seats: int, team_size: int) -> int:
    return -(-100 // count_sides(seats, team_size)) + _LEAST_LEAD
