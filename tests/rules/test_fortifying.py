import pytest

from kamchatka.boards import WORLD
from kamchatka.rules import (
    FortifyRule,
)
from kamchatka.rules.commands import (
    Attack,
    EndAttack,
    EndTurn,
    Fortify,
    Resign,
)
from tests.rules.table import position, turn_start

CHAIN = "argentina:5 brazil north_africa japan"


def test_troops_move_along_a_chain_with_no_attack_before_and_the_turn_ends():
    game = position(orange=CHAIN).play(EndAttack()).play(Fortify("argentina", "north_africa", 4))
    assert (game.on("argentina"), game.on("north_africa"), game.turn_seat) == (1, 5, 3)


def test_every_border_can_be_fortified_across_both_ways():
    for source in WORLD.territories:
        for target in source.neighbors:
            game = position(orange=f"{source.id}:2 {target}", fortify=FortifyRule.ADJACENT)
            assert game.play(EndAttack()).play(Fortify(source.id, target, 1)).on(target) == 2


def test_one_troop_must_stay():
    game = position(orange="peru brazil:4").play(EndAttack())
    game.refuses(Fortify("brazil", "peru", 4), "NOT_ENOUGH_TROOPS")


@pytest.mark.parametrize(
    ("target", "troops", "reason"),
    [
        ("japan", 1, "NOT_CONNECTED"),
        ("peru", 1, "NOT_YOUR_TERRITORY"),
        ("argentina", 1, "INVALID_FIELD"),
        ("brazil", 0, "INVALID_FIELD"),
    ],
)
def test_the_target_is_another_own_territory_on_the_chain(target, troops, reason):
    position(orange=CHAIN).play(EndAttack()).refuses(Fortify("argentina", target, troops), reason)


def test_the_adjacent_option_allows_only_a_neighbour():
    game = position(orange=CHAIN, fortify=FortifyRule.ADJACENT).play(EndAttack())
    game.refuses(Fortify("argentina", "north_africa", 1), "NOT_ADJACENT")


def test_fortifying_is_optional_and_there_is_no_way_back_to_the_attack():
    game = position(orange=CHAIN).play(EndAttack())
    game.refuses(Attack("argentina", "peru"), "WRONG_PHASE")
    assert game.play(EndTurn()).turn_seat == 3


def test_a_round_runs_from_the_first_seat_round_to_it_again():
    game = turn_start(orange="peru", blue="japan", turn_seat=2)
    assert [(game.end_turn().turn_seat, game.round) for _ in range(4)] == [
        (3, 1),
        (1, 1),
        (2, 2),
        (3, 2),
    ]


def test_the_round_rises_once_when_the_seat_that_opens_it_is_out():
    game = turn_start(orange="peru", blue="japan").play(Resign())
    assert [(game.end_turn().turn_seat, game.round) for _ in range(3)] == [(3, 1), (2, 2), (3, 2)]
