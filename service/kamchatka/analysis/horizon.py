"""How long a game has left before it is scored, and who can still win it."""

from collections.abc import Callable, Mapping

from kamchatka.rules import Seat, View
from kamchatka.rules.cards import MOST_FIXED_VALUE, rising_value
from kamchatka.rules.edition import EDITIONS
from kamchatka.rules.seats import side_of

_PICTURED_BONUS = max(edition.pictured_bonus for edition in EDITIONS.values())


def last_round(view: View) -> int:
    """0 if none is known."""
    return view.last_round or view.rules.round_limit


def turns_left(view: View) -> dict[int, int]:
    """For each seat that is in a game with a last round, from the one whose turn is starting."""
    count, first, now = len(view.seats), view.first_seat, view.turn_seat
    rounds = last_round(view) - view.round
    return {
        seat.number: rounds + ((seat.number - first) % count >= (now - first) % count)
        for seat in view.seats[now - 1 :] + view.seats[: now - 1]
        if seat.can_win
    }


def beaten_seats(view: View) -> set[int]:
    """Those that no dice and no play can make winners, unless a rival resigns.

    It names only seats for which counting proves that, and so none before the last round.
    Allies are counted together.
    """
    if view.round != last_round(view):
        return set()
    by_seat = _most_conquests(view)
    # A side goes by its first seat.
    side = {seat: side_of(view.seats, seat)[0] for seat in by_seat}
    conquests = _by_side(side, by_seat.__getitem__)
    capitals = [view.owner_of(seat.capital) for seat in view.seats if seat.capital]
    points, land = _by_side(side, capitals.count), _by_side(side, view.owners.count)

    def is_beaten(seat: int) -> bool:
        most_points = min(points[seat] + conquests[seat], len(capitals))
        if (lead := _least_lead(points, most_points, conquests)) != 0:
            return lead > 0
        level = {s: n for s, n in land.items() if conquests[s] or points[s] >= most_points}
        return _least_lead(level, land[seat] + conquests[seat], conquests) > 0

    return {
        seat
        for seat in by_seat
        if is_beaten(side[seat]) and not _may_fulfil_mission(view, view.seats[seat - 1], by_seat)
    }


def _by_side(side: Mapping[int, int], count: Callable[[int], int]) -> dict[int, int]:
    totals = dict.fromkeys(side.values(), 0)
    for seat, first in side.items():
        totals[first] += count(seat)
    return totals


def _least_lead(held: Mapping[int, int], best: int, conquests: Mapping[int, int]) -> int:
    """Positive if some seat must end with more than `best`.

    0 if that is avoided only when every seat that still has a turn ends with exactly `best`.
    """
    for seat, count in held.items():
        if (lead := count - (sum(conquests.values()) - conquests[seat]) - best) > 0:
            return lead
    # Whatever one seat loses goes to a seat that still has a turn.
    room = sum(best - count for seat, count in held.items() if conquests[seat])
    surplus = sum(max(0, count - best) for seat, count in held.items() if not conquests[seat])
    return surplus - room


def _most_conquests(view: View) -> dict[int, int]:
    """Each conquest leaves a troop behind. 0 only for a seat that has had its last turn."""
    turns = turns_left(view)
    sets_in_hand = sum(seat.card_count for seat in view.seats) // 3
    value = rising_value(view.sets_traded + sets_in_hand) + _PICTURED_BONUS
    value = max(value, MOST_FIXED_VALUE + _PICTURED_BONUS)
    most = dict.fromkeys(turns, 0)
    for seat in (view.seats[number - 1] for number in turns if turns[number]):
        spare = sum(
            n - 1 for n, o in zip(view.troops, view.owners, strict=True) if o == seat.number
        )
        most[seat.number] = spare + seat.income + seat.card_count // 3 * value
    for seat in view.seats:
        has_loot = seat.card_count or turns.get(seat.number)
        if has_loot and _may_be_destroyed(view, seat.number, most):
            # Its cards pay for more conquests, which may win more cards.
            return {number: left * len(view.owners) for number, left in turns.items()}
    return most


def _may_be_destroyed(view: View, seat: int, conquests: Mapping[int, int]) -> bool:
    return view.owners.count(seat) <= sum(conquests.values()) - conquests.get(seat, 0)


def _may_fulfil_mission(view: View, seat: Seat, conquests: Mapping[int, int]) -> bool:
    mission, most = seat.mission, conquests[seat.number]
    if not mission:
        return False
    if goal := mission.continents:
        wanted = [t for continent in goal.continents for t in view.territories_in(continent)]
        return most > 0 and sum(view.owner_of(t) != seat.number for t in wanted) <= most
    if hold := mission.territories:
        return most > 0 and view.owners.count(seat.number) + most >= hold.count
    return _may_be_destroyed(view, mission.destroy_seat, conquests)
