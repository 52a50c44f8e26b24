from collections import Counter
from itertools import product

import pytest

from kamchatka.boards import WORLD
from kamchatka.rules import (
    Defense,
    Phase,
)
from kamchatka.rules import events as ev
from kamchatka.rules.commands import (
    Attack,
    Defend,
    EndAttack,
    EndTurn,
    Occupy,
    SetDefense,
)
from kamchatka.rules.turn.battle import losses
from tests.rules.table import position

# (attack dice, defence dice, attacker's losses, defender's losses): the ways to roll that.
ONE_ROLL = {
    (1, 1, 0, 1): 15,
    (1, 1, 1, 0): 21,
    (1, 2, 0, 1): 55,
    (1, 2, 1, 0): 161,
    (2, 1, 0, 1): 125,
    (2, 1, 1, 0): 91,
    (2, 2, 0, 2): 295,
    (2, 2, 1, 1): 420,
    (2, 2, 2, 0): 581,
    (3, 1, 0, 1): 855,
    (3, 1, 1, 0): 441,
    (3, 2, 0, 2): 2890,
    (3, 2, 1, 1): 2611,
    (3, 2, 2, 0): 2275,
}
STRAIT = {"orange": "alaska:9", "blue": "kamchatka:3 japan"}


def test_the_dice_comparison_enumerated_gives_the_known_counts():
    ways = Counter()
    for red, blue in product((1, 2, 3), (1, 2)):
        for faces in product(range(1, 7), repeat=red + blue):
            attack, defense = sorted(faces[:red], reverse=True), sorted(faces[red:], reverse=True)
            ways[red, blue, *losses(attack, defense)] += 1
    assert ways == ONE_ROLL


def test_every_border_can_be_attacked_across_both_ways():
    for source in WORLD.territories:
        for target in source.neighbors:
            game = position(orange=f"{source.id}:2").play(Attack(source.id, target), dice="6 / 1")
            assert game.owner(target) == 1


def test_an_attack_needs_two_troops():
    refusal = position(orange="peru brazil:4").refuses(
        Attack("peru", "argentina"), "NOT_ENOUGH_TROOPS"
    )
    assert refusal.detail == "Peru has 1 troop; an attack needs 2."


@pytest.mark.parametrize(
    ("attack", "reason"),
    [
        (Attack("brazil", "japan"), "NOT_ADJACENT"),
        (Attack("brazil", "peru"), "OWN_TERRITORY"),
        (Attack("argentina", "peru"), "NOT_YOUR_TERRITORY"),
        (Attack("brazil", "argentina", dice=3), "TOO_MANY_DICE"),
        (Attack("brazil", "argentina", dice=4), "INVALID_FIELD"),
        (Attack("brazil", "argentina", keep=3), "NOT_ENOUGH_TROOPS"),
        (Attack("brazil", "argentina", keep=-1), "INVALID_FIELD"),
    ],
)
def test_an_attack_goes_from_an_own_territory_to_anothers_neighbour_with_dice_to_spare(
    attack, reason
):
    position(orange="peru brazil:3").refuses(attack, reason)


@pytest.mark.parametrize(
    ("troops", "asked", "rolled"),
    [(2, 0, 1), (3, 0, 2), (4, 0, 3), (9, 0, 3), (9, 1, 1), (9, 2, 2)],
)
def test_the_attacker_rolls_1_to_3_dice_and_fewer_than_its_troops(troops, asked, rolled):
    game = position(orange=f"alaska:{troops}").play(Attack("alaska", "kamchatka", dice=asked))
    (roll,) = game.last(ev.DiceRolled)
    assert (len(roll.attack), len(roll.defense)) == (rolled, 1)


@pytest.mark.parametrize(
    ("dice", "left"),
    [
        ("2 6 4 / 3 5", (9, 1)),
        ("6 6 6 / 6 6", (7, 3)),
        ("6 2 2 / 2 5", (8, 2)),
        ("3 3 3 / 1 4", (8, 2)),
    ],
)
def test_highest_meets_highest_and_a_tie_goes_to_the_defender(dice, left):
    game = position(**STRAIT).play(Attack("alaska", "kamchatka"), dice=dice)
    assert (game.on("alaska"), game.on("kamchatka")) == left
    assert game.phase is Phase.ATTACK


def test_the_troops_that_fought_move_in_and_more_may_follow_leaving_one():
    game = position(orange="alaska:9").play(Attack("alaska", "kamchatka", dice=2), dice="6 6 / 1")
    assert (game.on("alaska"), game.on("kamchatka"), game.legal("orange").occupy_troops) == (
        7,
        2,
        6,
    )
    game.refuses(Occupy(7), "TOO_MANY_TROOPS")
    game.refuses(Occupy(-1), "INVALID_FIELD")
    game.refuses(EndTurn(), "WRONG_PHASE")
    game.play(Occupy(6))
    assert (game.on("alaska"), game.on("kamchatka"), game.phase, game.battle) == (
        1,
        8,
        Phase.ATTACK,
        None,
    )


def test_the_question_is_skipped_when_no_troop_could_follow():
    game = position(orange="alaska:4").play(Attack("alaska", "kamchatka"), dice="6 6 6 / 1")
    assert game.phase is Phase.ATTACK


@pytest.mark.parametrize("end", [EndAttack(), EndTurn()])
def test_any_number_of_conquests_earns_one_card_when_the_attacking_ends(end):
    game = position(orange="alaska:3")
    game.play(Attack("alaska", "kamchatka"), dice="6 6 / 1").play(
        Attack("kamchatka", "japan"), dice="6 / 1"
    )
    assert not game.hand("orange")
    game.play(end).end_turn().end_turn()
    assert len(game.hand("orange")) == 1


def test_an_attack_without_a_conquest_earns_no_card():
    game = (
        position(**STRAIT).play(Attack("alaska", "kamchatka"), dice="6 6 6 / 1 1").play(EndTurn())
    )
    assert not game.hand("orange")


def test_a_blitz_logs_each_roll_with_fewer_dice_as_troops_fall():
    game = position(orange="alaska:5", blue="kamchatka:2 japan")
    game.play(Attack("alaska", "kamchatka", blitz=True), dice="1 1 1 / 6 6, 6 1 / 5 5, 4 / 3")
    assert [(len(r.attack), len(r.defense)) for r in game.last(ev.DiceRolled)] == [
        (3, 2),
        (2, 2),
        (1, 1),
    ]
    assert (game.on("alaska"), game.on("kamchatka"), game.owner("kamchatka")) == (1, 1, 1)


def test_a_blitz_never_risks_or_moves_the_troops_that_are_kept():
    for seed in range(40):
        game = position(orange="alaska:12", blue="kamchatka:6 japan", seed=seed)
        game.play(Attack("alaska", "kamchatka", blitz=True, keep=5))
        if game.phase is Phase.OCCUPY:
            game.play(Occupy(game.legal("orange").occupy_troops))
        assert game.on("alaska") == 5


def test_a_blitz_stops_after_1000_rolls():
    game = position(orange="alaska:5000", blue="kamchatka:5000")
    assert len(game.play(Attack("alaska", "kamchatka", blitz=True)).last(ev.DiceRolled)) == 1000


def test_the_standing_order_is_the_most_dice_until_it_is_changed():
    game = position(**STRAIT).play(Attack("alaska", "kamchatka"), dice="1 1 1 / 6 6")
    game.refuses(SetDefense(Defense.MOST_DICE), "NO_CHANGE", by="blue")
    game.play(SetDefense(Defense.ONE_DIE), by="blue").play(
        Attack("alaska", "kamchatka"), dice="1 1 1 / 6"
    )
    assert game.on("alaska") == 6


def test_a_defender_that_wants_to_be_asked_chooses_after_the_attacker_for_the_whole_blitz():
    game = position(**STRAIT).play(SetDefense(Defense.ASK), by="blue")
    game.play(Attack("alaska", "kamchatka", dice=2, blitz=True))
    assert (game.waiting_for, game.battle.attack_dice, game.legal("blue").defend_dice) == (
        (2,),
        2,
        2,
    )
    game.refuses(EndTurn(), "NOT_YOUR_TURN", by="orange")
    game.refuses(Defend(3), "INVALID_FIELD")
    game.play(Defend(1), dice="6 6 / 1, 6 6 / 1, 6 6 / 1")
    assert (game.phase, game.waiting_for) == (Phase.OCCUPY, (1,))


def test_a_defender_with_one_troop_is_never_asked():
    game = position(orange="alaska:9", blue="kamchatka japan").play(
        SetDefense(Defense.ASK), by="blue"
    )
    assert game.play(Attack("alaska", "kamchatka")).last(ev.DiceRolled)


def test_an_attack_is_declared_only_to_a_defender_who_is_asked():
    game = position(orange="alaska:9", blue="kamchatka:1 japan")
    game.play(Attack("alaska", "kamchatka"), dice="6 6 6 / 1")
    assert (game.phase, game.battle.target) == (Phase.OCCUPY, "kamchatka")
    assert not game.events(ev.Battle)
