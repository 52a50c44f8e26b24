"""Who is on which team, and the order in which teams sit."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from kamchatka.rules.modes.sides import count_sides
from kamchatka.rules.refusal import Refusal, check_range
from kamchatka.rules.seats import Occupant, SeatKind


def in_teams(table: Sequence[Occupant], size: int) -> list[Occupant]:
    """Gives a team to each seat that lacks one. Even teams are seated so that they alternate."""
    if not size:
        return without_teams(table)
    teams = range(1, count_sides(len(table), size) + 1)
    members = Counter(seat.team for seat in table if seat.team in teams)
    seats = list(table)
    for i, seat in enumerate(seats):
        if seat.team not in teams:
            team = min(teams, key=members.__getitem__)
            members[team] += 1
            seats[i] = replace(seat, team=team)
    if not are_even(seats, size):
        return seats
    by_team = [[seat for seat in seats if seat.team == team] for team in teams]
    return [seat for lap in zip(*by_team, strict=True) for seat in lap]


def without_teams(table: Sequence[Occupant]) -> list[Occupant]:
    return [replace(seat, team=0) if seat.team else seat for seat in table]


def are_even(table: Sequence[Occupant], size: int) -> bool:
    members = Counter(seat.team for seat in table)
    return not size or (len(members) > 1 and set(members.values()) == {size})


def check_even(table: Sequence[Occupant], size: int) -> None:
    if not are_even(table, size):
        detail = (
            f"The game needs two or more teams of {size}: change sides, or add or remove seats."
        )
        raise Refusal("TEAMS_UNEVEN", detail, size=size)


def change_team(table: list[Occupant], i: int, team: int, size: int) -> None:
    """In a team that is full, an open seat makes room, or else a bot."""
    if not size:
        raise Refusal("NO_TEAM", "This game has no teams.")
    check_range("team", team, 1, count_sides(len(table), size))
    there = [j for j, seat in enumerate(table) if seat.team == team and j != i]
    movable = [j for kind in (SeatKind.OPEN, SeatKind.BOT) for j in there if table[j].kind is kind]
    if len(there) >= size and movable:
        table[movable[0]] = replace(table[movable[0]], team=table[i].team)
    table[i] = replace(table[i], team=team)
