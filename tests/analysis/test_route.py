from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

import pytest

from kamchatka.analysis.odds import battle_odds
from kamchatka.analysis.route import Step, StepOdds, route_odds
from kamchatka.rules import Refusal


@cache
def throws(mine, theirs):
    """Both sides' losses, counted over every throw of the dice."""
    losses = Counter()
    for dice in product(range(1, 7), repeat=mine + theirs):
        pairs = zip(sorted(dice[:mine])[::-1], sorted(dice[mine:])[::-1], strict=False)
        wins = [attack > defense for attack, defense in pairs]
        losses[wins.count(False), wins.count(True)] += Fraction(1, 6 ** len(dice))
    return losses


@cache
def played_out(attackers, steps, dice):
    """Backwards and in fractions: the chance of taking them all, and that times the troops left."""
    (defenders, their_dice), *rest = steps
    if not defenders:
        return played_out(attackers - 1, tuple(rest), dice) if rest else (1, attackers)
    if not attackers:
        return 0, 0
    chance = troops = 0
    for (lost, beaten), share in throws(min(attackers, dice), min(defenders, their_dice)).items():
        after = played_out(attackers - lost, ((defenders - beaten, their_dice), *rest), dice)
        chance, troops = chance + share * after[0], troops + share * after[1]
    return chance, troops


@pytest.mark.parametrize("dice", [1, 2, 3])
@pytest.mark.parametrize("attackers", [4, 5, 19])
def test_each_step_equals_the_route_played_out_in_fractions(attackers, dice):
    steps = ((3, 2), (1, 2), (4, 1), (2, 2))
    for count, odds in enumerate(route_odds(attackers, [Step(*step) for step in steps], dice), 1):
        chance, troops = played_out(attackers, steps[:count], dice)
        exact = pytest.approx((float(chance), float(troops / chance)), rel=1e-12)
        assert (odds.win_chance, odds.expected_troops) == exact


def test_a_route_of_one_step_is_a_battle():
    (step,) = route_odds(120, [Step(130)])
    assert step.win_chance == pytest.approx(battle_odds(120, 130).win_chance, rel=1e-12)


def test_an_army_takes_no_more_territories_than_it_has_troops():
    odds = route_odds(2, [Step(1)] * 5)
    assert odds[1].expected_troops == 1
    assert odds[2:] == [StepOdds(0, 0)] * 3


@pytest.mark.parametrize(
    ("field", "attackers", "steps", "dice"),
    [
        ("attackers", 0, [Step(1)], 3),
        ("attackers", 1001, [Step(1)], 3),
        ("steps", 5, [], 3),
        ("steps", 5, [Step(1)] * 101, 3),
        ("defenders", 5, [Step(2), Step(0)], 3),
        ("defenders", 5, [Step(600), Step(401)], 3),
        ("defense_dice", 5, [Step(1, 3)], 3),
        ("attack_dice", 5, [Step(1)], 4),
    ],
)
def test_a_route_beyond_the_limits_is_refused_by_its_field(field, attackers, steps, dice):
    with pytest.raises(Refusal, match=field):
        route_odds(attackers, steps, dice)
