from collections import Counter
from itertools import combinations

import pytest

from kamchatka.tournament.seating import Seating

SIZES = [(2, 2), (5, 2), (3, 4), (4, 4), (5, 4), (6, 4), (8, 4), (4, 6), (9, 6), (12, 3), (30, 4)]
EVERY_SIZE = [
    pytest.param(entries, seats, marks=pytest.mark.long)
    for entries in range(2, 31)
    for seats in range(2, 9)
    if (entries, seats) not in SIZES
]


def names(count):
    return [f"bot {number:03}" for number in range(count)]


def tables(entries, seats, games, played={}):  # noqa: B006
    seating = Seating(names(entries), seats, games, played)
    return [seating.table(number) for number in range(1, games + 1)]


def spread(counts, keys):
    return max(counts[key] for key in keys) - min(counts[key] for key in keys)


def spreads(entries, seats, played):
    """Between entries: in seats taken, in times in any one seat, and in meetings."""
    all_names = names(entries)
    taken = Counter(name for table in played for name in table)
    sat = Counter(place for table in played for place in enumerate(table))
    met = Counter(pair for table in played for pair in combinations(sorted(table), 2))
    return (
        spread(taken, all_names),
        spread(sat, [(seat, name) for seat in range(seats) for name in all_names]),
        spread(met, list(combinations(all_names, 2))),
    )


@pytest.mark.parametrize(("entries", "seats"), SIZES + EVERY_SIZE)
def test_after_each_cycle_games_seats_and_meetings_are_exactly_even(entries, seats):
    cycle = Seating(names(entries), seats, 1).cycle
    for games in (cycle, 2 * cycle):
        played = tables(entries, seats, games)
        assert spreads(entries, seats, played) == (0, 0, 0)
        assert {len(set(table)) for table in played} == {min(entries, seats)}


@pytest.mark.parametrize(("entries", "seats"), SIZES)
def test_any_number_of_games_gives_entries_the_same_games_and_seats_within_one(entries, seats):
    for games in range(1, 2 * entries + 2):
        taken, sat, _ = spreads(entries, seats, tables(entries, seats, games))
        assert taken == (games * seats % entries > 0)
        assert sat == (games % entries > 0)


@pytest.mark.parametrize(("first", "then"), [(3, 8), (11, 13), (11, 24), (8, 21)])
def test_a_tournament_that_is_lengthened_keeps_its_games_and_stays_even(first, then):
    earlier = tables(8, 4, first)
    longer = tables(8, 4, then, dict(enumerate(earlier, start=1)))
    assert longer[:first] == earlier
    assert max(spreads(8, 4, longer)[:2]) == (then % 8 > 0)


def test_four_entries_in_pairs_have_each_ally_equally_often():
    allies = Counter(frozenset(table[i::2]) for table in tables(4, 4, 12) for i in (0, 1))
    assert list(allies.values()) == [4] * 6
