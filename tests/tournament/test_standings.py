from math import log10
from random import Random

import pytest

from kamchatka.tournament.outcome import Outcome
from kamchatka.tournament.seating import Seating
from kamchatka.tournament.standings import standings
from tests.tournament.entries import terms

FORFEIT = ("hung",) * 3


def table_of(outcomes, **rules):
    names = sorted({name for outcome in outcomes for name in outcome.seats})
    played_by = terms(dict.fromkeys(names, "easy"), len(outcomes[0].seats), **rules)
    return {entry.name: entry for entry in standings(played_by, outcomes)}


def game(number, seats, winners, forfeiting=""):
    faults = tuple(FORFEIT if name in forfeiting else () for name in seats)
    return Outcome(number, tuple(seats), winners, 1, faults)


def test_400_points_more_is_ten_times_the_wins_in_any_order_of_games():
    games = [game(n, "ab", (1 if n % 11 else 2,)) for n in range(1, 1101)]
    table = table_of(games)
    assert table["a"].rating - table["b"].rating == pytest.approx(400, abs=2)
    assert (table["a"].games, table["a"].wins, table["b"].wins) == (1100, 1000, 100)
    assert table_of(games[::-1]) == table


def test_equal_entries_share_a_place_and_one_that_forfeits_is_below_one_that_only_loses():
    table = table_of([game(n, "abcd", (1 + n % 2,), forfeiting="c") for n in range(1, 9)])
    assert [(e.name, e.place) for e in table.values()] == [("a", 1), ("b", 1), ("d", 3), ("c", 4)]
    assert (table["c"].faults, table["c"].forfeits) == (24, 8)
    assert table["c"].first_fault == "game 1, hung"


def test_a_teams_win_counts_for_its_members_and_a_win_that_rivals_share_for_none():
    teams = table_of([game(1, "abcd", (1, 3)), game(2, "abcd", (2,), "d")], team_size=2)
    assert [teams[name].wins for name in "abcd"] == [1, 1, 1, 0]
    shared = table_of([game(1, "abcd", (1, 3))])
    assert [shared[name].wins for name in "abcd"] == [0] * 4
    assert shared["a"].rating == shared["c"].rating > shared["b"].rating


def test_an_entry_with_two_seats_has_one_game_and_no_advantage():
    table = table_of([game(n, "aab", (1 + n % 3,)) for n in range(1, 31)])
    assert (table["a"].games, table["a"].wins) == (30, 20)
    assert table["a"].rating == table["b"].rating == 1500


@pytest.mark.parametrize(
    ("games", "trials"), [(60, 60), pytest.param(300, 500, marks=pytest.mark.long)]
)
def test_the_intervals_hold_the_true_rating_about_95_times_in_100(games, trials):
    random, held = Random(1), 0
    odds = dict(zip("abcdef", (1, 1, 1.5, 2, 3, 5), strict=True))
    seating = Seating(list(odds), 4, games)
    tables = [seating.table(number) for number in range(1, games + 1)]
    for _ in range(trials):
        winners = [random.choices(range(1, 5), [odds[name] for name in t]) for t in tables]
        table = table_of([game(n + 1, t, tuple(winners[n])) for n, t in enumerate(tables)])
        true = {name: 400 * log10(odds[name]) for name in odds}
        # Only differences are known, so the truth is moved to the table's own average.
        offset = sum(e.wins * (e.rating - true[name]) for name, e in table.items()) / games
        for name, entry in table.items():
            held += entry.rating_interval[0] <= true[name] + offset <= entry.rating_interval[1]
    assert 0.93 < held / (6 * trials) < 0.98
