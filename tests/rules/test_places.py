import pytest

from kamchatka.rules import Mode
from kamchatka.rules.commands import Attack, ComeBack, Resign, StepAway
from kamchatka.rules.modes.places import rated_places
from kamchatka.rules.table_commands import Abandon, CallOff
from tests.rules.table import FIRST_EDITION, Game, position, turn_start

FOUR = {"seats": 4, "orange": "alaska:9", "blue": "kamchatka", "yellow": "peru"}
TEAMS = FOUR | {"team_size": 2}
CONQUEST = Attack("alaska", "kamchatka", dice=1)


def places(game):
    return [seat.place for seat in game.view(0).seats]


def resigning(game, *colors):
    for color in colors:
        game.play(Resign(), by=color)
    return game


def played_out(game):
    while not game.winners:
        game.do_least()
    return game


def test_nobody_has_a_place_before_the_end_or_in_a_game_that_was_called_off():
    assert places(resigning(turn_start(**FOUR), "blue")) == [0, 0, 0, 0]
    assert places(Game().play(CallOff())) == [0, 0, 0]


@pytest.mark.parametrize("edition", [{}, {"edition": FIRST_EDITION}])
def test_the_last_out_is_first_of_the_rest_and_resigning_is_going_out(edition):
    game = resigning(position(**FOUR, **edition), "green").play(CONQUEST, dice="6 / 1")
    assert places(resigning(game, "yellow")) == [1, 3, 4, 2]


def test_a_seat_goes_out_when_it_resigns_and_not_when_its_last_troop_falls():
    game = resigning(position(**FOUR), "blue", "green").play(CONQUEST, dice="6 / 1")
    assert places(resigning(game, "yellow")) == [1, 4, 3, 2]


def test_those_still_standing_go_by_their_score_and_before_any_who_resigned():
    game = resigning(turn_start(**FOUR | {"blue": "africa"}, round_limit=1), "green")
    assert places(played_out(game)) == [2, 1, 4, 3]


def test_equal_scores_share_a_place():
    game = turn_start(
        seats=4, rest="orange", blue="japan", green="peru", yellow="siam:2", round_limit=1
    )
    assert places(played_out(game)) == [1, 3, 3, 2]


def test_the_winner_is_first_whatever_its_score():
    capitals = {"orange": "alaska", "blue": "kamchatka", "green": "peru"}
    stated = {"orange": "alaska:9 peru", "blue": "kamchatka japan"}
    game = position(mode=Mode.CAPITALS, capitals=capitals, **stated).play(CONQUEST, dice="6 / 1")
    assert places(game) == [1, 3, 2]


def test_the_neutral_army_has_no_place():
    assert places(resigning(Game(2).start(), "orange")) == [2, 1, 0]


def test_a_team_shares_a_place_but_for_a_seat_that_resigned():
    game = position(**TEAMS).play(CONQUEST, dice="6 / 1")
    assert places(resigning(game, "green", "yellow")) == [1, 2, 4, 3]
    assert places(played_out(turn_start(**TEAMS, round_limit=1))) == [1, 2, 1, 2]


def test_a_seat_that_is_away_at_the_end_is_rated_as_resigned_when_it_left():
    game = resigning(turn_start(**FOUR), "blue").play(StepAway(), by="green")
    resigning(game, "yellow", "orange")
    assert (places(game), rated_places(game.state)) == ([2, 4, 1, 3], (1, 4, 3, 2))


def test_nor_does_it_gain_by_how_long_its_stand_in_lasts():
    game = resigning(position(**FOUR).play(StepAway(), by="blue"), "green")
    resigning(game.play(CONQUEST, dice="6 / 1"), "yellow")
    assert (places(game), rated_places(game.state)) == ([1, 3, 4, 2], (1, 4, 3, 2))


def test_a_seat_that_came_back_is_rated_by_its_place():
    game = turn_start(**FOUR).play(StepAway(), by="green").play(ComeBack(), by="green")
    assert rated_places(resigning(game, "blue", "yellow", "orange").state) == (2, 4, 1, 3)


def test_of_a_deserted_game_the_last_to_leave_is_rated_first():
    game = turn_start(**FOUR)
    for color in ("green", "orange", "yellow", "blue"):
        game.play(StepAway(), by=color)
    assert rated_places(game.play(Abandon()).state) == (3, 1, 4, 2)
