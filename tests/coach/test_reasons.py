"""Each fault, committed on purpose, is named with its facts."""

from itertools import pairwise

import pytest

from kamchatka.coach.grading import grade
from kamchatka.coach.records import ReasonCode, StepKind, Verdict
from kamchatka.rules import Phase
from kamchatka.rules.commands import Attack, EndAttack, Fortify, Occupy, Place, Trade
from tests.rules.table import turn_start

# Three sides of about equal strength. Green has all that is not named.
EVEN = {
    "orange": "south_america:2 africa:1 brazil:9 egypt:6",
    "blue": "north_america:1 central_america:7 alaska:6 greenland:6",
    "green": "middle_east:5 ukraine:4",
}


def conquer(game, source, target):
    while game.owner(target) != 1:
        faces = "6" * min(3, game.on(source) - 1) + "1" * min(2, game.on(target))
        game.play(Attack(source, target), dice=faces)
    if game.phase is Phase.OCCUPY:
        game.play(Occupy(game.legal(1).occupy_troops))


def graded(game, *commands):
    """A command such as "peru brazil" is a conquest without losses, which all troops follow."""
    start, played = game.state.copy(), len(game.moves)
    for command in commands:
        if isinstance(command, str):
            conquer(game, *command.split())
        elif type(command) is Place:
            game.play(Place({t: n or game.reserves[1] for t, n in command.troops.items()}))
        else:
            game.play(command)
    if game.turn_seat == 1:
        game.end_turn()
    return grade(start, game.moves[played:])


def all_on(territory):
    return Place({territory: 0})


def reason(review, code):
    assert review.verdict > Verdict.GOOD
    (found,) = [reason for reason in review.reasons if reason.code is code]
    return found


@pytest.mark.parametrize("seed", range(3))
def test_a_blitz_at_poor_odds_is_blamed_whatever_the_dice_do(seed):
    game = turn_start(seed=seed, **EVEN | {"green": "middle_east:34"})
    review = graded(game, all_on("egypt"), Attack("egypt", "middle_east", blitz=True))
    found = reason(review, ReasonCode.POOR_ODDS)
    assert (found.source, found.territory, found.defenders) == ("egypt", "middle_east", 34)
    assert found.odds < 0.01


def test_a_gamble_that_comes_off_is_luck_and_still_a_fault():
    game = turn_start(**EVEN | {"green": "middle_east:34"})
    review = graded(game, all_on("egypt"), "egypt middle_east")
    assert review.luck > 0.1
    assert review.chance_after > review.chance_before
    assert reason(review, ReasonCode.POOR_ODDS)


def test_australia_taken_with_a_troop_or_two_on_each_territory_cannot_be_held():
    game = turn_start(
        seats=4,
        orange="siam:8 peru argentina congo madagascar iceland japan quebec",
        blue="australia:2 north_america alberta:8",
        yellow="china:10 india:4 ural siberia yakutsk irkutsk mongolia afghanistan",
        green="brazil:6 egypt:6 ukraine:5",
        round=3,
    )
    start = game.state.copy()
    game.reinforce("siam")
    route = ["siam", "indonesia", "new_guinea", "western_australia", "eastern_australia"]
    for source, target in pairwise(route):
        game.play(Attack(source, target, 1), dice="166")
        conquer(game, source, target)
    review = grade(start, game.end_turn().moves[2:])
    found = reason(review, ReasonCode.CONTINENT_NOT_HELD)
    assert (found.continent, found.territory, found.troops) == ("australia", "indonesia", 1)
    assert (found.seat, found.odds > 0.9) == (4, True)


def test_a_turn_without_a_conquest_earns_no_card():
    review = graded(turn_start(sets_traded=6, cards={"orange": 2}, **EVEN), all_on("brazil"))
    assert reason(review, ReasonCode.NO_CARD).odds > 0.7


def test_an_army_that_is_sent_inland_is_named():
    game = turn_start(**EVEN | {"orange": "south_america:2 africa:2 venezuela:20 egypt:6"})
    march = Fortify("venezuela", "argentina", 25)
    review = graded(game, all_on("venezuela"), "egypt southern_europe", EndAttack(), march)
    assert reason(review, ReasonCode.TROOPS_INLAND).territory == "argentina"


def test_a_rival_with_a_full_hand_that_could_be_eliminated_is_a_missed_chance():
    game = turn_start(
        orange="south_america:3 africa:2 venezuela:20",
        blue="central_america:3 eastern_united_states:2",
        green="ukraine:25 alberta:3",
        cards={"blue": 4, "orange": 2, "green": 2},
        sets_traded=6,
    )
    review = graded(game, all_on("egypt"), "egypt middle_east")
    found = reason(review, ReasonCode.MISSED_ELIMINATION)
    assert (found.seat, found.cards, found.troops, found.odds > 0.9) == (2, 4, 5, True)


def test_a_rival_that_is_only_wounded_is_left_for_another_to_finish():
    game = turn_start(
        orange="south_america:3 africa:2 venezuela:34",
        green="central_america:24 japan:3",
        blue="kamchatka:12 ukraine:12",
        rest="blue",
        cards={"green": 4, "orange": 1, "blue": 2},
        sets_traded=7,
    )
    review = graded(game, all_on("venezuela"), "venezuela central_america")
    found = reason(review, ReasonCode.RIVAL_WOUNDED)
    assert (found.seat, found.cards, found.troops) == (3, 4, 3)


def test_a_set_that_would_have_saved_the_seat_is_kept_too_long():
    game = turn_start(
        orange="australia:2 siam:3",
        blue="china:24 north_america:2",
        green="ukraine:15 brazil:9",
        cards={"orange": 4},
        sets_traded=8,
    )
    review = graded(game, all_on("siam"))
    assert review.verdict is Verdict.BLUNDER
    assert reason(review, ReasonCode.OPEN_TO_ELIMINATION).seat == 2
    assert reason(review, ReasonCode.TRADED_LATE).troops == 30
    assert review.better[0].kind is StepKind.TRADE


def test_the_first_set_is_traded_too_early_when_the_others_are_about_to_trade():
    game = turn_start(cards={"orange": 3, "blue": 5, "green": 5}, **EVEN)
    review = graded(game, Trade(game.hand("orange")), all_on("egypt"), "egypt southern_europe")
    assert reason(review, ReasonCode.TRADED_EARLY).troops == 4


def test_a_win_that_was_there_for_the_taking_comes_first():
    game = turn_start(
        rest="orange",
        orange="siam:16",
        blue="india:9",
        green="china:2",
        cards={"blue": 4},
        sets_traded=9,
    )
    assert graded(game, all_on("peru")).reasons[0].code is ReasonCode.MISSED_WIN
