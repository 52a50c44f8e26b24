import pytest

from kamchatka.boards import WORLD
from kamchatka.rules import (
    Phase,
    Setup,
)
from kamchatka.rules import events as ev
from kamchatka.rules.commands import (
    Attack,
    EndAttack,
    EndTurn,
    Place,
)
from tests.rules.table import Game, position, turn_start

NO_CONTINENT = [t for c in WORLD.continent_masks.values() for t in WORLD.ids_of(c)[1:]]
SMALL = {"orange": "peru brazil", "blue": "japan"}


@pytest.mark.parametrize(("held", "troops"), [(1, 3), (8, 3), (11, 3), (12, 4), (14, 4), (17, 5)])
def test_a_turn_brings_a_third_of_the_territories_and_at_least_3(held, troops):
    assert turn_start(orange=" ".join(NO_CONTINENT[:held])).reserves[1] == troops


def test_the_first_turn_has_its_reinforcements_too():
    game = Game(setup=Setup.AUTOMATIC).start()
    assert game.reserves[game.turn_seat] == 4


@pytest.mark.parametrize(
    ("continent", "troops"),
    [
        ("north_america", 3 + 5),
        ("south_america", 3 + 2),
        ("europe", 3 + 5),
        ("africa", 3 + 3),
        ("asia", 4 + 7),
        ("australia", 3 + 2),
    ],
)
def test_a_whole_continent_adds_its_bonus(continent, troops):
    game = turn_start(orange=continent)
    assert game.last(ev.TurnStarted) == [ev.TurnStarted(1, 1, troops, (continent,))]


def test_a_continent_broken_before_the_turn_starts_pays_nothing():
    game = position(orange="siam:2", blue="australia")
    game.play(Attack("siam", "indonesia"), dice="6 / 1").play(EndTurn())
    assert game.reserves[2] == 3


@pytest.mark.parametrize("command", [Attack("peru", "argentina"), EndTurn(), EndAttack()])
def test_every_troop_must_be_placed_before_attacking_or_ending_the_turn(command):
    game = turn_start(orange="south_america", blue="japan").play(Place({"peru": 3}))
    refusal = game.refuses(command, "TROOPS_TO_PLACE")
    assert "2 troops" in refusal.detail
    assert refusal.metadata == {"troops": "2"}


def test_troops_go_on_any_own_territories_and_the_last_opens_the_attack():
    game = turn_start(**SMALL).play(Place({"peru": 1, "Brazil ": 2}))
    assert (game.on("peru"), game.on("brazil"), game.phase) == (2, 3, Phase.ATTACK)


@pytest.mark.parametrize(
    ("troops", "reason"),
    [
        ({"peru": 1, "japan": 1}, "NOT_YOUR_TERRITORY"),
        ({"peru": 2, "brazil": 2}, "TOO_MANY_TROOPS"),
        ({"peru": 2, "PERU": 2}, "TOO_MANY_TROOPS"),
        ({"peru": 4, "brazil": -1}, "INVALID_FIELD"),
        ({"peru": 0}, "INVALID_FIELD"),
        ({}, "INVALID_FIELD"),
        ({"peru": 1, "atlantis": 1}, "UNKNOWN_TERRITORY"),
    ],
)
def test_a_placement_with_any_fault_places_nothing(troops, reason):
    turn_start(**SMALL).refuses(Place(troops), reason)
