from collections import Counter
from itertools import product
from math import prod
from statistics import NormalDist

import pytest

from kamchatka.analysis.luck import Luck, luck_of
from kamchatka.analysis.odds import roll_chances
from kamchatka.analysis.story import analyze
from kamchatka.rules.commands import Attack, Resign
from tests.rules.table import turn_start


@pytest.mark.parametrize("losses", range(10))
def test_the_tail_chance_equals_a_count_of_every_way_that_the_rolls_could_fall(losses):
    rolls = [roll_chances(3, 2)] * 3 + [roll_chances(2, 2)[::-1], roll_chances(1, 1)]
    ways = [
        (sum(lost for lost, _ in way), prod(chance for _, chance in way))
        for way in product(*map(enumerate, rolls))
    ]
    expected = sum(lost * chance for lost, chance in ways)
    tail = sum(c for lost, c in ways if (lost >= losses if losses > expected else lost <= losses))
    luck = luck_of(Counter(rolls), losses)
    assert (luck.rolls, luck.expected_losses) == (5, pytest.approx(expected))
    assert luck.tail_chance == pytest.approx(tail)


def test_no_rolls_are_neither_lucky_nor_unlucky():
    assert luck_of(Counter(), 0) == Luck(0, 0, 0, 1)


def test_half_a_million_rolls_follow_the_normal_curve():
    count, chance = 500_000, 21 / 36
    curve = NormalDist(count * chance, (count * chance * (1 - chance)) ** 0.5)
    losses = round(curve.mean + 2 * curve.stdev)
    tail = luck_of(Counter({roll_chances(1, 1): count}), losses).tail_chance
    assert tail == pytest.approx(1 - curve.cdf(losses - 0.5), rel=0.005)


def test_a_roll_counts_for_the_attacker_and_for_the_army_that_it_hit():
    game = turn_start(seats=2, orange="alaska:9", blue="peru", gray="kamchatka:5", rest="gray")
    game.reinforce("alaska").play(Attack("alaska", "kamchatka"), dice="6 6 1 / 3 2")
    orange, blue, neutral = analyze(game.play(Resign(), by="blue").moves).luck
    assert (orange.attacking.losses, neutral.defending.losses) == (0, 2)
    assert orange.overall.tail_chance == neutral.overall.tail_chance == pytest.approx(2890 / 7776)
    assert orange.attacking.expected_losses + neutral.defending.expected_losses == pytest.approx(2)
    assert (orange.faces, neutral.faces) == ([1, 0, 0, 0, 0, 2], [0, 1, 1, 0, 0, 0])
    assert blue.overall.rolls == orange.defending.rolls == 0
