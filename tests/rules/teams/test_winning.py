"""Orange and green play against blue and yellow."""

import pytest

from kamchatka.rules import Ending, Mode, Refusal
from kamchatka.rules.commands import Attack, Resign
from tests.rules.table import position, turn_start

TEAMS = {"seats": 4, "team_size": 2}
CAPITALS = {"orange": "alaska", "blue": "kamchatka", "green": "peru", "yellow": "siam"}


def taken(**stated):
    return position(**TEAMS, **stated).play(Attack("alaska", "kamchatka"), dice="6 / 1")


def test_a_team_wins_when_no_other_is_left():
    game = taken(orange="alaska:2", blue="kamchatka")
    assert (game.winners, game.ending) == ((1, 3), Ending.LAST_STANDING)


def test_a_team_plays_on_while_one_of_its_seats_does():
    assert not taken(orange="alaska:2", blue="kamchatka", yellow="peru").winners


def test_a_teams_eliminated_seats_win_too():
    game = taken(rest="orange", orange="alaska:2", blue="kamchatka")
    assert game.seat(3).eliminated and game.winners == (1, 3)


def test_a_seat_that_resigned_wins_nothing():
    game = turn_start(**TEAMS, orange="alaska", blue="japan").play(Resign(), by="green")
    assert game.play(Resign(), by="blue").winners == (1,)


def test_a_team_wins_with_every_capital_whoever_of_it_holds_them():
    stated = {"mode": Mode.CAPITALS, "capitals": CAPITALS, "orange": "alaska:2"}
    game = taken(**stated, blue="kamchatka japan", yellow="egypt")
    assert (game.winners, game.ending) == ((1, 3), Ending.CAPITALS)
    short = taken(**stated, blue="kamchatka japan", yellow="siam")
    assert not short.winners
    assert short.engine.status(3).progress[0].missing == ("siam",)


def test_the_capitals_of_a_seat_that_resigned_do_not_count_for_its_team():
    stated = {"mode": Mode.CAPITALS, "capitals": CAPITALS, "orange": "alaska:2"}
    game = position(**TEAMS, **stated, blue="kamchatka japan").play(Resign(), by="green")
    assert not game.play(Attack("alaska", "kamchatka"), dice="6 / 1").winners


@pytest.mark.parametrize(
    ("yellow", "winners"),
    [
        ("europe peru", (1, 3)),
        ("europe peru brazil", (1, 2, 3, 4)),
        ("europe peru brazil:9", (2, 4)),
    ],
)
def test_scoring_adds_up_by_team(yellow, winners):
    """Green holds more than any other seat. Orange is given what yellow is about to place."""
    game = turn_start(
        **TEAMS,
        orange="alaska",
        blue="asia",
        yellow=yellow,
        round_limit=1,
        turn_seat=4,
        first_seat=1,
    )
    game.state.troops[0] += game.reserves[4]
    assert (game.end_turn().winners, game.ending) == (winners, Ending.ROUND_LIMIT)


def test_a_team_holds_its_share_together():
    stated = {"orange": "alaska:2", "blue": "asia", "yellow": "peru brazil", "win_percent": 69}
    game = position(**TEAMS, **stated)
    assert [(p.have, p.need) for p in game.engine.status(1).progress] == [(28, 29)]
    game.play(Attack("alaska", "kamchatka"), dice="6 / 1")
    assert (game.winners, game.ending) == ((1, 3), Ending.SHARE)


def test_a_position_with_one_team_left_has_been_won():
    with pytest.raises(Refusal, match="has won already"):
        turn_start(**TEAMS, orange="alaska")
