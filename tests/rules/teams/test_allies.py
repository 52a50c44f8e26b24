"""Orange and green play against blue and yellow."""

import pytest

from kamchatka.rules import FortifyRule, Phase, Setup
from kamchatka.rules import events as ev
from kamchatka.rules.commands import Attack, EndAttack, EndTurn, Fortify, Place, Resign, Trade
from tests.rules.random_play import pairs
from tests.rules.table import INFANTRY, Game, position, turn_start

TEAMS = {"seats": 4, "team_size": 2, "rest": "blue", "yellow": "madagascar"}


def test_nobody_attacks_an_ally():
    game = position(**TEAMS, orange="alaska:5", green="kamchatka")
    assert ("alaska", "kamchatka") not in pairs(game.legal("orange").attacks)
    assert "kamchatka" not in game.view("orange").enemies_of("alaska")
    refusal = game.refuses(Attack("alaska", "kamchatka"), "ALLIED_TERRITORY")
    assert refusal.metadata == {"territory": "kamchatka"}


def test_nobody_moves_an_allys_troops():
    game = position(**TEAMS, orange="alaska", green="kamchatka:5")
    game.refuses(Attack("kamchatka", "japan"), "NOT_YOUR_TERRITORY")
    game.play(EndAttack()).refuses(Fortify("kamchatka", "alaska", 1), "NOT_YOUR_TERRITORY")


def test_reinforcements_placed_with_an_ally_become_the_allys():
    game = turn_start(**TEAMS, orange="alaska", green="peru")
    assert game.legal("orange").place.territories == ("alaska", "peru")
    game.refuses(Place({"japan": 1}), "NOT_YOUR_TERRITORY")
    game.play(Place({"peru": 3}))
    assert (game.owner("peru"), game.on("peru"), game.phase) == (3, 4, Phase.ATTACK)


def test_starting_troops_stay_with_their_own_army():
    game = Game(4, team_size=2, setup=Setup.DEAL).start()
    (ally,) = game.view(0).allies_of(game.turn_seat)
    game.refuses(Place({game.view(0).territories_of(ally)[0]: 1}), "NOT_YOUR_TERRITORY")


def test_a_fortification_may_end_with_an_ally_that_its_chain_touches_but_not_pass_through():
    game = position(**TEAMS, orange="alberta:5 alaska mongolia", green="kamchatka japan")
    game.play(EndAttack())
    targets = {target for _, target in pairs(game.legal("orange").fortifications)}
    assert targets == {"alaska", "kamchatka"}
    for beyond in ("japan", "mongolia"):
        game.refuses(Fortify("alberta", beyond, 1), "NOT_CONNECTED")
    game.play(Fortify("alberta", "kamchatka", 4))
    assert (game.owner("kamchatka"), game.on("kamchatka")) == (3, 5)


def test_a_fortification_across_one_border_may_end_with_an_ally():
    stated = {"orange": "alberta:5 alaska:2", "green": "kamchatka"}
    game = position(**TEAMS, **stated, fortify=FortifyRule.ADJACENT).play(EndAttack())
    game.refuses(Fortify("alberta", "kamchatka", 1), "NOT_ADJACENT")
    assert game.play(Fortify("alaska", "kamchatka", 1)).on("kamchatka") == 2


def test_a_continent_pays_only_a_seat_that_holds_all_of_it():
    game = turn_start(**TEAMS, orange="south_america", green="peru")
    assert game.last(ev.TurnStarted) == [ev.TurnStarted(1, 1, 3, ())]


def test_a_sets_two_troops_do_not_go_to_an_ally():
    cards = tuple(INFANTRY[:3])
    game = turn_start(**TEAMS, orange="siam", green=cards[0], cards={"orange": cards})
    game.refuses(Trade(cards, cards[0]), "NO_BONUS_THERE")


def test_the_clock_places_on_the_seats_own_borders_with_rivals():
    stated = {"orange": "argentina alaska", "green": "peru brazil"}
    game = turn_start(**TEAMS, **stated, turn_seconds=30).wait(30)
    assert game.last(ev.TroopsPlaced) == [ev.TroopsPlaced(1, {"alaska": 3})]


@pytest.mark.parametrize("how", [lambda game: game.wait(30), lambda game: game.play(Resign())])
def test_the_server_places_for_a_seat_that_allies_enclose(how):
    game = how(turn_start(**TEAMS, orange="argentina", green="peru brazil", turn_seconds=30))
    assert game.last(ev.TroopsPlaced) == [ev.TroopsPlaced(1, {"argentina": 3})]


def test_allies_see_each_others_cards():
    game = turn_start(**TEAMS, orange="alaska", green="peru", cards={"green": ["siam"]})
    knows = [False, True, False, True, False]
    assert [game.view(seat).seats[2].cards == ("siam",) for seat in range(5)] == knows
    assert [bool(game.told(seat, ev.HoldingsGiven)[2].cards) for seat in range(5)] == knows


def test_allies_see_the_cards_that_are_drawn_and_taken():
    stated = {"orange": "alaska:2", "blue": "kamchatka", "cards": {"blue": ["siam"]}}
    game = position(seats=6, team_size=2, yellow="peru", red="japan", **stated)
    game.play(Attack("alaska", "kamchatka"), dice="6 / 1")
    assert [s for s in range(7) if game.told(s, ev.SeatEliminated)[0].cards] == [1, 2, 4, 5]
    game.play(EndTurn())
    assert [s for s in range(7) if game.told(s, ev.CardDrawn)[0].card] == [1, 4]


def test_a_seat_that_has_resigned_is_nobodys_ally():
    cards = {"orange": ["peru"], "green": ["siam"]}
    game = turn_start(**TEAMS, orange="alaska", green="kamchatka", cards=cards)
    game.play(Resign(), by="green").refuses(Place({"kamchatka": 1}), "NOT_YOUR_TERRITORY")
    assert game.view("orange").seats[2].cards == game.view("green").seats[0].cards == ()
    assert game.view(0).allies_of(1) == game.view(0).allies_of(3) == []
    game.reinforce("alaska").play(Attack("alaska", "kamchatka"), dice="6 6 6 / 1")
    assert game.owner("kamchatka") == 1
