"""Positions in which a sound player sees one right thing to do."""

import pytest

from kamchatka.analysis.odds import battle_odds
from kamchatka.bots import make_bot
from kamchatka.bots.battles import forecast
from kamchatka.rules import HoldContinents, HoldTerritories, Mission, Mode, Phase
from kamchatka.rules.commands import Claim
from kamchatka.rules.events import CardDrawn, CardsTraded
from tests.rules.table import Game, turn_start

skilled = pytest.mark.parametrize("level", ["normal", "hard", "master"])
planners = pytest.mark.parametrize("level", ["hard", "master"])


def play_turn(game, level):
    bot, seat = make_bot(level, 1), game.turn_seat
    while game.turn_seat == seat and game.phase is not Phase.FINISHED:
        game.play(bot.act(game.view(seat)))
    return game


# Master sees that the card would make it worth the leader's while to eliminate it.
@pytest.mark.parametrize("level", ["normal", "hard"])
def test_it_completes_a_continent_and_guards_the_way_in(level):
    game = turn_start(
        orange="western_australia:12 new_guinea", blue="europe:2 africa:2", green="asia:2 siam:4"
    )
    play_turn(game, level)
    assert game.board.continents_within(game.held[1]) == ("australia",)
    assert game.on("new_guinea") == game.on("eastern_australia") == 1


@skilled
def test_it_earns_a_card_when_one_is_cheap(level):
    game = turn_start(
        green="asia:3 australia:2 ural:1",
        blue="north_america:3 south_america:3",
        orange="europe:3 africa:3 ukraine:8",
    )
    assert play_turn(game, level).events(CardDrawn)


@skilled
def test_it_eliminates_a_weak_seat_for_its_cards_and_trades_them(level):
    game = turn_start(
        green="asia:3 europe:3",
        orange="north_america:2 central_america:22",
        blue="south_america:2",
        cards={"orange": 2, "blue": 4},
        sets_traded=7,
    )
    play_turn(game, level)
    assert game.seat(2).eliminated
    assert game.events(CardsTraded)


@planners
def test_it_crosses_a_third_seats_land_with_two_armies_to_eliminate_a_scattered_seat(level):
    game = turn_start(
        green="europe:4 africa:4",
        orange="alaska:14 australia:2 siam:12",
        blue="greenland:2 afghanistan:2",
        cards={"orange": 2, "blue": 4},
        sets_traded=8,
    )
    assert play_turn(game, level).seat(2).eliminated


@planners
def test_it_breaks_the_leaders_continent(level):
    game = turn_start(
        green="europe:3 north_america:3 alaska:1",
        blue="africa:2 asia:2 australia",
        orange="kamchatka:7 japan venezuela:3",
    )
    assert play_turn(game, level).owner("alaska") == 1


@skilled
@pytest.mark.parametrize(
    ("mission", "held"),
    [
        (Mission(destroy_seat=2), "asia:2 siam:12"),
        (Mission(HoldContinents(("asia", "africa"))), "asia:2 middle_east:22"),
        (Mission(territories=HoldTerritories(24)), "asia north_america alaska:9 middle_east:9"),
        (Mission(territories=HoldTerritories(18, 2)), "asia:2 south_america:2 egypt congo"),
    ],
)
def test_it_completes_a_mission_that_is_within_reach(level, mission, held):
    game = turn_start(
        mode=Mode.SECRET_MISSION,
        missions={"orange": mission} | dict.fromkeys(("blue", "green"), Mission(destroy_seat=1)),
        green="europe:4",
        blue="australia",
        orange=held,
    )
    assert play_turn(game, level).winners == (1,)


@skilled
def test_it_takes_the_last_capital(level):
    game = turn_start(
        mode=Mode.CAPITALS,
        capitals={"orange": "alaska", "blue": "alberta", "green": "kamchatka"},
        green="asia:3 kamchatka:8",
        orange="north_america alaska:20",
        blue="africa:5",
    )
    assert play_turn(game, level).winners == (1,)


@planners
def test_it_takes_all_the_land_that_it_can_in_the_last_round(level):
    stated = {"orange": "ukraine:30", "blue": "north_america:5", "green": "australia:12"}
    assert play_turn(turn_start(round_limit=1, **stated), level).owners.count(1) > 12


@planners
def test_it_plays_the_same_against_people_as_against_bots(level):
    def first_turn(seats):
        game = turn_start(seats, orange="africa:4", blue="europe:2", green="south_america:2")
        return [move.command for move in play_turn(game, level).moves]

    assert first_turn(["orange", "blue", "bot"]) == first_turn(["orange", "bot", "green"])


@skilled
def test_it_does_not_let_a_rival_claim_a_whole_continent(level):
    game = Game().start(dice="6 1 1")
    for territory in ("peru", "ural", "japan", "brazil", "siberia", "china", "argentina"):
        game.play(Claim(territory))
    assert make_bot(level, 1).act(game.view("blue")) == Claim("venezuela")


@pytest.mark.parametrize(("attackers", "defenders"), [(3, 2), (40, 40), (41, 45), (300, 340)])
def test_the_bots_odds_are_close_to_the_exact_ones_beyond_their_table_too(attackers, defenders):
    exact = battle_odds(attackers, defenders).win_chance
    tolerance = 1e-12 if attackers <= 40 else 0.03
    assert forecast(attackers, defenders).chance == pytest.approx(exact, abs=tolerance)
