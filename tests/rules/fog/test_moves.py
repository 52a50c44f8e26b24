"""What a viewer is told of a move under fog. Blue looks on, and green holds the rest."""

import pytest

from kamchatka.rules import HIDDEN, Phase
from kamchatka.rules import events as ev
from kamchatka.rules.commands import (
    Attack,
    EndAttack,
    EndTurn,
    Fortify,
    Occupy,
    Place,
    Resign,
    Trade,
)
from tests.rules.table import INFANTRY, position, turn_start


def conquest(blue):
    game = position(fog=True, orange="alaska:9", blue=blue)
    return game.play(Attack("alaska", "kamchatka"), dice="6 5 4 / 1")


def test_a_rivals_turn_starts_without_its_income_or_continents():
    game = position(fog=True, orange="alaska", blue="australia").play(EndTurn())
    assert game.told("blue", ev.TurnStarted) == [ev.TurnStarted(2, 1, 5, ("australia",))]
    assert game.told("green", ev.TurnStarted) == [ev.TurnStarted(2, 1, HIDDEN, ())]


def test_only_the_troops_placed_in_sight_are_told_of():
    game = turn_start(fog=True, orange="alaska peru", blue="kamchatka")
    game.play(Place({"alaska": 1, "peru": 2}))
    assert game.told("blue", ev.TroopsPlaced) == [ev.TroopsPlaced(1, {"alaska": 1})]
    assert game.told("nobody") == [ev.PhaseChanged(Phase.ATTACK)]


def test_a_sets_two_troops_are_told_of_only_in_sight():
    cards = tuple(INFANTRY[:3])
    game = turn_start(fog=True, orange=cards[0], blue="madagascar", cards={"orange": cards})
    game.play(Trade(cards))
    assert game.told("green") == [ev.CardsTraded(1, cards, 4, cards[0])]
    assert game.told("blue") == [ev.CardsTraded(1, cards, 4, "")]


def test_an_attack_out_of_the_fog_shows_the_targets_losses_and_not_the_source():
    game = conquest(blue="japan")
    assert game.told("blue")[:2] == [
        ev.DiceRolled("", "kamchatka", (), (1,), HIDDEN, 1),
        ev.TerritoryConquered("", "kamchatka", 3),
    ]
    assert "alaska" not in repr(game.told("blue"))
    assert game.play(Occupy(2)).told("blue")[0] == ev.TroopsMoved("", "kamchatka", 2)


def test_an_attack_into_the_fog_shows_only_what_leaves_the_source():
    game = conquest(blue="alberta")
    assert game.told("blue")[:2] == [
        ev.DiceRolled("alaska", "", (6, 5, 4), (), 0, HIDDEN),
        ev.TroopsMoved("alaska", "", 3),
    ]
    assert "kamchatka" not in repr(game.told("blue"))


def test_a_battle_in_the_fog_shows_only_the_phase():
    assert conquest(blue="peru").told("blue") == [ev.PhaseChanged(Phase.OCCUPY)]


def test_a_seat_is_told_of_the_attack_that_takes_its_sight_away():
    game = conquest(blue="kamchatka peru")
    assert game.told("blue") == game.last(object)
    assert not game.view("blue").sees("kamchatka")
    assert game.play(Occupy(5)).told("blue") == [ev.PhaseChanged(Phase.ATTACK)]


def test_who_is_eliminated_in_the_fog_is_public():
    told = conquest(blue="kamchatka").told("nobody")
    assert told == [ev.SeatEliminated(2, 1, 0, ()), ev.PhaseChanged(Phase.OCCUPY)]


@pytest.mark.parametrize(
    ("blue", "ends"), [("alberta", [("alaska", "")]), ("japan", [("", "kamchatka")]), ("peru", [])]
)
def test_a_fortification_shows_the_ends_that_are_in_sight(blue, ends):
    game = position(fog=True, orange="alaska:9 kamchatka", blue=blue).play(EndAttack())
    game.play(Fortify("alaska", "kamchatka", 4))
    assert game.told("blue", ev.TroopsMoved) == [ev.TroopsMoved(*pair, 4) for pair in ends]


@pytest.mark.parametrize("how", [lambda game: game.wait(30), lambda game: game.play(Resign())])
def test_what_the_server_places_for_a_seat_is_in_the_fog_too(how):
    game = how(turn_start(fog=True, turn_seconds=30, orange="alaska peru", blue="kamchatka"))
    assert game.last(ev.TroopsPlaced) == [ev.TroopsPlaced(1, {"alaska": 2, "peru": 1})]
    assert game.told("blue", ev.TroopsPlaced) == [ev.TroopsPlaced(1, {"alaska": 2})]
    assert game.told("nobody", ev.TroopsPlaced) == []


def test_the_move_that_ends_the_game_is_told_in_full():
    game = position(fog=True, rest="orange", orange="alaska:2", blue="kamchatka")
    game.play(Attack("alaska", "kamchatka"), dice="6 / 1")
    assert game.winners == (1,) and game.told("nobody") == game.last(object)
