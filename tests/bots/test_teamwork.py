"""Positions with a right thing to do for a team, or about a win by share.

Orange is to play. In teams its ally is green.
"""

import pytest

from kamchatka.rules import BOT_LEVELS, Ending, Mode
from kamchatka.rules.commands import Resign
from tests.bots.test_judgement import play_turn, skilled
from tests.rules.table import turn_start

every_level = pytest.mark.parametrize("level", BOT_LEVELS)
PAIRS = {"seats": 4, "team_size": 2, "rest": "blue", "yellow": "madagascar"}


@every_level
def test_behind_its_allys_lines_it_sends_its_new_troops_to_the_allys_front(level):
    game = turn_start(**PAIRS, orange="australia", green="siam:2")
    assert play_turn(game, level).on("siam") == 2 + 5


@every_level
def test_it_hands_over_an_army_that_its_ally_has_walled_in(level):
    game = turn_start(**PAIRS, orange="australia new_guinea:20", green="siam:2")
    assert play_turn(game, level).on("siam") > 20


@every_level
def test_it_leaves_its_ally_the_last_territory_of_a_continent(level):
    game = turn_start(
        **PAIRS,
        blue="north_america:2 north_africa:3",
        orange="central_america:9",
        green="peru:4 brazil:4 argentina",
    )
    assert play_turn(game, level).owner("venezuela") == 2


@every_level
def test_it_does_not_wall_in_its_allys_large_army(level):
    game = turn_start(**PAIRS, orange="india:9", green="australia indonesia:20")
    assert play_turn(game, level).owner("siam") == 2


@skilled
def test_it_relieves_an_allys_capital(level):
    game = turn_start(
        **PAIRS | {"blue": "europe:3 asia:3 north_america:3 north_africa:12"},
        mode=Mode.CAPITALS,
        capitals={
            "orange": "new_guinea",
            "blue": "ural",
            "green": "brazil",
            "yellow": "madagascar",
        },
        orange="australia",
        green="south_america:4 siam:9",
    )
    assert play_turn(game, level).on("brazil") > 4


# Master would rather keep it as a wall.
@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
def test_an_ally_that_has_resigned_is_attacked_like_any_other(level):
    game = turn_start(**PAIRS, orange="australia indonesia:9", green="siam")
    assert play_turn(game.play(Resign(), by="green"), level).owner("siam") == 1


@skilled
@pytest.mark.parametrize("fog", [False, True])
def test_it_takes_the_territories_that_complete_its_share(level, fog):
    game = turn_start(
        orange="north_america south_america africa egypt:12",
        blue="australia:9",
        win_percent=55,
        fog=fog,
    )
    play_turn(game, level)
    assert (game.winners, game.ending) == ((1,), Ending.SHARE)


@skilled
def test_it_counts_its_allys_land_towards_the_share(level):
    game = turn_start(
        **PAIRS, orange="europe ukraine:9", green="asia north_america", win_percent=75
    )
    play_turn(game, level)
    assert (game.winners, game.ending) == ((1, 3), Ending.SHARE)


@every_level
def test_it_turns_on_a_rival_that_is_about_to_reach_the_share(level):
    game = turn_start(
        orange="africa:2 east_africa:8 egypt:8",
        blue="asia:2 north_america:2",
        green="europe:2 australia:2 south_america:2",
        win_percent=53,
    )
    assert play_turn(game, level).owners.count(2) < 20
