from itertools import combinations

import pytest

from kamchatka.boards import WORLD
from kamchatka.rules import (
    CardValues,
    Phase,
)
from kamchatka.rules.cards import set_value
from kamchatka.rules.commands import (
    Attack,
    EndAttack,
    EndTurn,
    Occupy,
    Place,
    Trade,
)
from kamchatka.rules.turn.reinforce import pile
from tests.rules.table import ARTILLERY, CAVALRY, INFANTRY, position, turn_start

HOME = {"orange": "peru brazil", "blue": "japan"}
FOOT, HORSE, GUN = INFANTRY[-1], CAVALRY[0], ARTILLERY[-1]


def eliminate(own, victims):
    game = position(orange="alaska:9", blue="kamchatka", cards={"orange": own, "blue": victims})
    return game.play(Attack("alaska", "kamchatka"), dice="6 6 6 / 1")


def trade_first(game):
    return game.play(Trade(game.legal("orange").trades[0].cards))


def test_a_set_is_three_alike_one_of_each_or_any_three_with_a_wild_card():
    for cards in combinations([*INFANTRY[:3], *CAVALRY[:3], *ARTILLERY[:3], "wild_1", "wild_2"], 3):
        symbols = {WORLD.cards[card] for card in cards}
        is_set = None in symbols or len(symbols) != 2
        assert bool(set_value(WORLD, cards, CardValues.RISING, 0)) == is_set


@pytest.mark.parametrize(("traded", "troops"), list(enumerate([4, 6, 8, 10, 12, 15, 20, 25, 30])))
def test_sets_rise_in_value_and_add_to_the_reinforcements(traded, troops):
    game = turn_start(**HOME, cards={"orange": 3}, sets_traded=traded)
    assert game.view("nobody").next_set_troops == troops
    assert trade_first(game).reserves[1] == 3 + troops


def test_sets_are_counted_over_the_whole_table():
    game = trade_first(turn_start(**HOME, cards={"orange": 3, "blue": 3})).end_turn()
    assert game.legal("blue").trades[0].troops == 6


@pytest.mark.parametrize(
    ("cards", "troops"),
    [
        (INFANTRY[:3], 4),
        (CAVALRY[:3], 6),
        (ARTILLERY[:3], 8),
        ([FOOT, HORSE, GUN], 10),
        ([*INFANTRY[:2], "wild_1"], 4),
        ([*ARTILLERY[:2], "wild_1"], 8),
        ([FOOT, HORSE, "wild_1"], 10),
        ([FOOT, "wild_1", "wild_2"], 10),
    ],
)
def test_fixed_values_pay_by_symbol_and_a_wild_card_as_whatever_pays_most(cards, troops):
    game = turn_start(**HOME, cards={"orange": cards}, sets_traded=9, card_values=CardValues.FIXED)
    assert trade_first(game).reserves[1] == 3 + troops


@pytest.mark.parametrize(("asked", "peru", "brazil"), [("", 3, 1), ("brazil", 1, 3)])
def test_one_pictured_territory_of_the_traders_choice_gets_2_troops(asked, peru, brazil):
    game = turn_start(**HOME, cards={"orange": ["peru", "brazil", HORSE]})
    game.refuses(Trade(("peru", "brazil", HORSE), HORSE), "NO_BONUS_THERE")
    game.play(Trade(("peru", "brazil", HORSE), asked))
    assert (game.on("peru"), game.on("brazil"), game.reserves[1]) == (peru, brazil, 7)


@pytest.mark.parametrize(
    ("cards", "reason"),
    [
        ((FOOT, HORSE, CAVALRY[1]), "NOT_A_SET"),
        ((FOOT, HORSE, GUN), "CARD_NOT_HELD"),
        ((HORSE, HORSE, HORSE), "INVALID_FIELD"),
        ((FOOT, HORSE), "INVALID_FIELD"),
        ((FOOT, HORSE, "joker"), "UNKNOWN_CARD"),
    ],
)
def test_a_trade_takes_three_different_held_cards_that_make_a_set(cards, reason):
    turn_start(**HOME, cards={"orange": [FOOT, HORSE, CAVALRY[1]]}).refuses(Trade(cards), reason)


def test_a_set_may_be_kept_and_then_waits_for_the_next_turn():
    game = turn_start(**HOME, cards={"orange": 4}).reinforce("peru")
    assert len(game.hand("orange")) == 4
    game.refuses(Trade(game.hand("orange")[:3]), "WRONG_PHASE")


def test_a_set_may_be_traded_until_the_last_troop_is_placed():
    game = turn_start(**HOME, cards={"orange": 3}).play(Place({"peru": 2}))
    assert trade_first(game).reserves[1] == 5


@pytest.mark.parametrize("cards", [5, 6])
def test_five_cards_force_a_trade_and_a_further_set_is_a_choice(cards):
    game = turn_start(**HOME, cards={"orange": cards})
    game.refuses(Place({"peru": 1}), "MUST_TRADE")
    assert game.legal("orange").place is None
    legal = trade_first(game).legal("orange")
    assert legal.place
    assert bool(legal.trades) == (cards == 6)


def test_five_cards_after_an_elimination_wait_for_the_next_turn():
    game = eliminate(3, 2).play(Occupy(0))
    assert (game.phase, len(game.hand("orange")), game.hand("blue")) == (Phase.ATTACK, 5, ())
    assert not game.legal("orange").trades


def test_six_cards_force_a_trade_after_the_occupation_and_then_the_attack_goes_on():
    game = eliminate(3, 3)
    game.refuses(Trade(game.hand("orange")[:3]), "WRONG_PHASE")
    game.play(Occupy(2)).refuses(Attack("kamchatka", "japan"), "MUST_TRADE")
    trade_first(game).refuses(Trade(game.hand("orange")), "TRADE_NOT_ALLOWED")
    game.play(Place({"kamchatka": 4})).play(Attack("kamchatka", "japan"))


def test_the_forced_trades_go_on_down_to_four_cards_or_fewer():
    game = trade_first(eliminate(4, 4).play(Occupy(0)))
    game.refuses(Place({"alaska": 1}), "MUST_TRADE")
    assert len(trade_first(game).hand("orange")) == 2


def test_the_card_drawn_after_attacking_forces_no_trade_in_that_turn():
    game = eliminate(3, 2).play(Occupy(0)).play(EndAttack())
    assert (len(game.hand("orange")), game.phase) == (6, Phase.FORTIFY)


def test_an_empty_pile_is_made_anew_from_the_traded_cards_and_the_count_goes_on():
    game = position(orange="alaska:2", discards=tuple(WORLD.cards), sets_traded=14)
    game.play(Attack("alaska", "kamchatka"), dice="6 / 1").play(EndTurn())
    assert (len(game.hand("orange")), len(pile(game.state)), game.sets_traded) == (1, 43, 14)
