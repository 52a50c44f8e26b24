"""Teams, the win by share and eight seats. Orange and green are allies, as are blue and yellow."""

import pytest

from kamchatka.analysis.chances import side_chances, win_chances
from kamchatka.analysis.horizon import beaten_seats
from kamchatka.analysis.land_grab import LandGrab
from kamchatka.analysis.story import analyze
from kamchatka.rules import Ending, view
from kamchatka.rules.commands import Attack, Resign
from tests.rules.table import COLORS, turn_start

PAIRS = {"seats": 4, "team_size": 2}
# Blue has the most land, but orange and green have 22 territories together.
SPLIT = {"orange": "asia", "green": "africa australia", "rest": "blue", "yellow": "peru"}


def shown(game):
    return view(game.state, 0, reveal=True)


def seen(**stated):
    return shown(turn_start(**stated))


def test_allies_have_one_chance_and_equal_parts_of_it():
    start = seen(**PAIRS, **SPLIT)
    orange, blue, green, yellow = side_chances(start)
    assert (orange, blue) == (green, yellow)
    assert orange + blue == pytest.approx(1)
    assert win_chances(start) == [orange / 2, blue / 2] * 2


def test_an_allys_troops_raise_a_seats_chance():
    weak, strong = (
        side_chances(seen(**PAIRS, **SPLIT | {"green": f"africa:{n} australia"}))[0] for n in (1, 9)
    )
    assert strong > max(weak + 0.1, 0.8)


def test_an_eliminated_ally_keeps_its_part_and_wins():
    game = turn_start(**PAIRS, rest="orange", blue="asia", yellow="peru")
    game.play(Resign(), by="blue").play(Resign(), by="yellow")
    start, end = analyze(game.moves).turns
    assert start.territories[2] == 0
    assert start.win_chances[2] == start.win_chances[0] > 0
    assert (end.side_chances, end.win_chances) == ([1, 0, 1, 0], [0.5, 0, 0.5, 0])


def test_a_seat_that_resigned_has_no_part_in_its_teams_chance_or_win():
    game = turn_start(**PAIRS, **SPLIT).play(Resign(), by="green").end_turn()
    game.play(Resign(), by="yellow").play(Resign(), by="blue")
    start, *_, alone, end = analyze(game.moves).turns
    assert alone.side_chances[2] == alone.win_chances[2] == 0
    assert alone.win_chances[0] == alone.side_chances[0] < start.side_chances[0]
    assert end.side_chances == end.win_chances == [1, 0, 0, 0]


def test_teams_that_are_level_share_the_win():
    # Each has 21 territories, and orange's 11 new troops make up for yellow's stack.
    halves = {"orange": "asia", "green": "north_america", "rest": "blue", "yellow": "peru:12"}
    game = turn_start(**PAIRS, **halves, first_seat=2, round_limit=1).end_turn()
    end = analyze(game.moves).turns[-1]
    assert (end.side_chances, end.win_chances) == ([0.5] * 4, [0.25] * 4)


def test_the_score_of_the_last_round_is_counted_by_team():
    lands = {"orange": "asia", "green": "africa north_america", "rest": "blue", "yellow": "peru"}
    last_turn = {"seats": 4, "turn_seat": 4, "first_seat": 1, "round_limit": 1}
    assert 2 not in beaten_seats(seen(**lands, **last_turn))
    in_teams = seen(**lands, **last_turn, team_size=2)
    assert beaten_seats(in_teams) == {2, 4}
    assert side_chances(in_teams) == [1, 0, 1, 0]


def test_a_land_grab_spares_an_ally():
    start = seen(**PAIRS, orange="peru:30", blue="brazil", yellow="japan")
    grab = LandGrab(start, toll=1)
    grab.play(start.seats[0], for_capitals=False)
    assert (grab.owners.count(1), grab.owners.count(3)) == (2, start.owners.count(3))


def test_a_share_within_reach_counts():
    lands = {"orange": "north_america south_america europe ukraine:9", "blue": "africa:6"}
    lands["green"] = "australia:9"
    far, near = (win_chances(seen(**lands, win_percent=percent))[0] for percent in (0, 50))
    assert far < 0.6 and near > 0.9
    assert sum(win_chances(seen(**lands, win_percent=50))) == pytest.approx(1)
    assert win_chances(seen(**lands, win_percent=50, turn_seat=2))[0] < 0.9


@pytest.fixture(scope="module")
def won_by_share():
    lands = {"green": "africa australia north_america", "yellow": "peru:20 ukraine"}
    game = turn_start(**PAIRS, **SPLIT | lands, win_percent=77, fog=True).reinforce("ural")
    game.play(Attack("ural", "ukraine"), dice="1 1 1 / 6").end_turn()
    game.reinforce("iceland").end_turn()
    game.reinforce("egypt").play(Attack("egypt", "southern_europe"), dice="6 6 6 / 1").end_turn()
    game.reinforce("peru").end_turn()
    game.reinforce("ural").play(Attack("ural", "ukraine"), dice="6 6 6 / 1")
    assert (game.winners, game.ending) == ((1, 3), Ending.SHARE)
    return analyze(game.moves)


def test_a_win_by_share_under_fog_ends_the_story_with_the_whole_board_counted(won_by_share):
    assert [sum(turn.territories) for turn in won_by_share.turns] == [42] * 6
    assert won_by_share.turns[-1].side_chances == [1, 0, 1, 0]


def test_a_turning_point_has_the_whole_chance_of_the_team_that_played(won_by_share):
    turns = {turn.version: turn for turn in won_by_share.turns}
    assert won_by_share.turning_points
    for point in won_by_share.turning_points:
        assert point.seat == point.turn_seat
        assert point.chance_after == turns[point.version].side_chances[point.seat - 1]


def test_a_teams_luck_is_that_of_all_its_rolls(won_by_share):
    first, second = won_by_share.team_luck
    assert (first.team, first.attacking.rolls, first.attacking.losses) == (1, 3, 1)
    assert (second.team, second.defending.rolls, second.defending.losses) == (2, 3, 2)
    # Three dice beat one in 855 of 1,296 throws.
    assert first.overall.expected_losses == pytest.approx(3 * 441 / 1296)
    win = 855 / 1296
    assert first.overall.tail_chance == pytest.approx(win**3 + 3 * win**2 * (1 - win))


def test_of_eight_seats_each_has_a_chance_and_the_strongest_the_best():
    homes = ("north_america", "south_america", "europe", "africa", "australia", "japan", "india")
    lands = dict(zip(COLORS, homes, strict=False)) | {"black": "china:60"}
    game = turn_start(seats=8, rest="black", **lands)
    for seat in range(1, 8):
        game.play(Resign(), by=seat)
    analysis = analyze(game.moves)
    chances = analysis.turns[0].win_chances
    assert 0 < min(chances) < max(chances) == chances[7]
    assert (len(analysis.luck), analysis.team_luck, analysis.turns[0].side_chances) == (8, [], [])
